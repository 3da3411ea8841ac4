// Brings the report's cards to life: a model turns under the pointer, and a click opens it large.
import { Exhibit } from './exhibit.js';
import { Studio } from './studio.js';

const HOVER_MS = 180; // a pointer that only crosses a card loads nothing

const dialog = document.body.appendChild(document.createElement('dialog'));
dialog.tabIndex = -1;
dialog.innerHTML = `
  <div class="row">
    <h3></h3>
    <button class="previous" title="Previous model (←)">←</button>
    <button class="next" title="Next model (→)">→</button>
    <button class="close" title="Esc">Close</button>
  </div>
  <div class="stage"><p role="status"></p></div>
  <div class="row">
    <div class="row clips"></div>
    <button class="sockets">Sockets</button><button class="turning">Turn</button><button class="frame">Reset view</button>
  </div>
  <div class="row timeline">
    <button class="pause" title="Space"></button>
    <input type="range" step="any" aria-label="Time in the clip"><span class="time"></span>
  </div>
  <small>Drag to orbit, right-drag to pan, scroll to zoom. A socket's X is red, its Y green and its Z blue.</small>`;
const part = (selector) => dialog.querySelector(selector);
const openers = [...document.querySelectorAll('.open')];

let studio, exhibit, opened, hovering;
let latest = 0; // a load that a later one has overtaken is dropped

function clear() {
  clearTimeout(hovering);
  studio?.clear();
  exhibit = null;
  return ++latest;
}

async function show(opener, host) {
  const turn = clear();
  try {
    studio ??= Object.assign(new Studio(), { onFrame: refresh });
  } catch {
    throw new Error('This browser has no WebGL, which the 3D view needs.');
  }
  const loaded = await Exhibit.load(JSON.parse(opener.dataset.model));
  if (turn !== latest) return loaded.dispose();
  studio.show((exhibit = loaded), host, !dialog.open);
  studio.renderer.domElement.classList.toggle('dark', loaded.clear); // or glass would vanish on the pale stage
  return true;
}

/** Makes the controls say what the studio is doing. */
function refresh() {
  if (!dialog.open) return;
  const press = (button, on) => button.setAttribute('aria-pressed', Boolean(on));
  const clip = exhibit?.clip;
  for (const button of part('.clips').children) press(button, button.clip === clip);
  press(part('.sockets'), studio?.showSockets);
  press(part('.turning'), studio?.turning);
  part('.sockets').hidden = !exhibit?.sockets.length;
  part('.turning').hidden = part('.frame').hidden = !exhibit;
  part('.timeline').hidden = !exhibit?.clips.length;
  part('.pause').disabled = part('input').disabled = !clip;
  const action = clip && !exhibit.paused ? 'Pause' : 'Play';
  if (part('.pause').textContent !== action) part('.pause').textContent = action;
  Object.assign(part('input'), { max: clip?.duration || 1, value: exhibit?.time ?? 0 });
  part('.time').textContent = clip ? `${exhibit.time.toFixed(2)} / ${clip.duration.toFixed(2)} s` : '';
}

/** A handler that changes what is shown. */
const change = (action) => (event) => {
  if (!exhibit) return;
  action(event);
  studio.redraw();
  refresh();
};

function clipButton(clip) {
  const onclick = change(() => exhibit.play(clip));
  return Object.assign(document.createElement('button'), { clip, onclick, textContent: clip?.name ?? 'Rest pose' });
}

async function open(opener) {
  opened = opener;
  const status = part('[role=status]');
  clear();
  part('h3').replaceChildren(...opener.closest('.card').querySelector('h3').cloneNode(true).childNodes);
  part('.clips').replaceChildren();
  status.textContent = 'Loading…';
  if (!dialog.open) dialog.showModal();
  dialog.focus();
  refresh();
  try {
    if (!(await show(opener, part('.stage')))) return;
    status.textContent = '';
    if (exhibit.clips.length) part('.clips').append(...[undefined, ...exhibit.clips].map(clipButton));
    refresh();
    studio.frame(); // the buttons have taken their room
  } catch (error) {
    if (opened === opener) status.textContent = error.message;
  }
}

const step = (by) => open(openers.at((openers.indexOf(opened) + by) % openers.length));
const pause = change(() => (exhibit.paused = !exhibit.paused));

part('.previous').onclick = () => step(-1);
part('.next').onclick = () => step(1);
part('.close').onclick = () => dialog.close();
part('.pause').onclick = pause;
part('.sockets').onclick = change(() => (studio.showSockets = !studio.showSockets));
part('.turning').onclick = change(() => (studio.turning = !studio.turning));
part('.frame').onclick = change(() => studio.frame());
part('input').oninput = change(({ target }) => Object.assign(exhibit, { time: target.valueAsNumber, paused: true }));
dialog.onclose = () => {
  if (dialog.open) return; // opened again before this event came
  clear();
  opened.focus();
};
dialog.onkeydown = (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && event.target !== part('input') && !event.altKey) step(by);
  else if (event.key === ' ' && event.target.tagName !== 'BUTTON') pause();
};

for (const opener of openers) {
  opener.ariaLabel = `View ${opener.closest('.card').id} in 3D`;
  opener.onclick = () => open(opener);
  opener.onpointerenter = () => {
    // If it fails the picture stays, and a click says why.
    hovering = setTimeout(() => show(opener, opener.parentElement).catch(() => {}), HOVER_MS);
  };
  opener.onpointerleave = () => dialog.open || clear();
}
document.body.classList.add('live');
Object.assign(document.getElementById('hint'), {
  className: '',
  textContent: 'Point at a model to turn it. Click it to play its clips and see its sockets.',
});
