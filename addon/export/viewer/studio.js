// The page's one WebGL canvas: a lit turntable that goes to wherever a model is to be seen.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';

const { degToRad, clamp, mapLinear } = THREE.MathUtils;
// As in the thumbnail, so that a model starts as its picture shows it. The sun goes round with the viewer.
const YAW = degToRad(35);
const PITCH = degToRad(14);
const PITCH_OVER_FLAT = degToRad(34);
const SUN_YAW = degToRad(-38);
const SUN_PITCH = degToRad(50);
const LENS = 24; // degrees
const MARGIN = 1.02;
const SECONDS_A_TURN = 16;
const SOCKET_SIZE = 0.028; // of the camera's distance
const LABEL_HEIGHT = 20;
const STILL = matchMedia('(prefers-reduced-motion: reduce)').matches;

const towards = (yaw, pitch) => new THREE.Vector3().setFromSphericalCoords(1, Math.PI / 2 - pitch, yaw);

/** A dot with the socket's axes: X red, Y green and Z blue. It shows through the model. */
function socketMarker() {
  const part = (geometry, color) => {
    const material = new THREE.MeshBasicMaterial({ color, depthTest: false, transparent: true, toneMapped: false });
    return Object.assign(new THREE.Mesh(geometry, material), { renderOrder: 1 });
  };
  const rod = () => new THREE.CylinderGeometry(0.03, 0.03, 1, 6).translate(0, 0.5, 0);
  return new THREE.Group().add(
    part(rod().rotateZ(-Math.PI / 2), 0xf03e4d),
    part(rod(), 0x4cbb3c),
    part(rod().rotateX(Math.PI / 2), 0x2f7ff0),
    part(new THREE.SphereGeometry(0.13, 12, 8), 0xffc933),
  );
}

export class Studio {
  turning = !STILL;
  showSockets = true;
  onFrame = () => {};
  #exhibit = null;
  #preview = false;
  #labels = [];
  #stale = true; // whether the picture must be drawn again though nothing moves

  /** Throws if the browser has no WebGL. */
  constructor() {
    this.renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.element = Object.assign(document.createElement('div'), { className: 'view' });
    this.element.append(this.renderer.domElement);
    this.camera = new THREE.PerspectiveCamera(LENS);
    this.controls = new OrbitControls(this.camera, this.renderer.domElement);
    this.controls.autoRotateSpeed = 60 / SECONDS_A_TURN;
    this.controls.zoomToCursor = true;
    this.controls.addEventListener('start', () => (this.turning = false));
    this.controls.addEventListener('change', () => this.redraw());
    new ResizeObserver(() => this.#resize()).observe(this.element);

    this.sun = new THREE.DirectionalLight(0xfff4e4, 1.9);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(2048);
    this.sun.shadow.radius = 3;
    const floor = new THREE.PlaneGeometry(2, 2).rotateX(-Math.PI / 2);
    this.ground = new THREE.Mesh(floor, new THREE.ShadowMaterial({ opacity: 0.2, depthWrite: false }));
    this.ground.receiveShadow = true;
    this.marker = socketMarker();
    this.markers = new THREE.Group();
    this.scene = new THREE.Scene().add(this.sun, this.sun.target, this.ground, this.markers);
    this.scene.environmentIntensity = 0.5;
    const light = () => {
      const maker = new THREE.PMREMGenerator(this.renderer);
      this.scene.environment = maker.fromScene(new RoomEnvironment(), 0.04, 0.1, 100, { size: 64 }).texture;
      this.redraw();
    };
    light();
    this.renderer.domElement.addEventListener('webglcontextrestored', light);
  }

  /** A preview always turns, and shows no sockets. */
  show(exhibit, host, preview) {
    this.clear();
    this.#preview = preview;
    this.#exhibit = exhibit;
    exhibit.paused = STILL;
    this.scene.add(exhibit.scene);
    this.#labels = (preview ? [] : exhibit.sockets).map(({ name, node }) => {
      const label = Object.assign(document.createElement('span'), { className: 'socket', textContent: name });
      const marker = this.marker.clone();
      this.markers.add(marker);
      this.element.append(label);
      return { node, label, marker };
    });
    host.append(this.element);
    this.frame();
    let before;
    this.renderer.setAnimationLoop((now) => {
      this.#tick((now - (before ?? now)) / 1000);
      before = now;
    });
  }

  clear() {
    this.renderer.setAnimationLoop(null);
    this.element.remove();
    this.element.replaceChildren(this.renderer.domElement);
    this.markers.clear();
    this.#exhibit?.dispose();
    this.#exhibit = null;
  }

  redraw() {
    this.#stale = true;
  }

  /** Stands back until the whole model is in view, all the way round. */
  frame() {
    this.#resize();
    const { box } = this.#exhibit;
    const size = box.getSize(new THREE.Vector3());
    const centre = box.getCenter(this.controls.target);
    const radius = (this.radius = size.length() / 2 || 1);
    const tallness = size.y / (Math.max(...size) || 1);
    const pitch = mapLinear(clamp(tallness, 0.3, 0.8), 0.3, 0.8, PITCH_OVER_FLAT, PITCH);
    const reach = Math.hypot(size.x, size.z) / 2;
    const high = (size.y / 2) * Math.cos(pitch) + reach * Math.sin(pitch);
    const away = (Math.max(high, reach / this.camera.aspect) * MARGIN) / Math.tan(degToRad(LENS / 2));
    this.camera.position.copy(centre).addScaledVector(towards(YAW, pitch), away + reach * Math.cos(pitch) || 1);
    this.controls.maxDistance = away * 8 + radius;
    this.ground.position.copy(centre).setY(box.min.y - radius / 500);
    this.ground.scale.setScalar(radius * 4);
    this.sun.target.position.copy(centre);
    const side = radius * 1.4;
    const { shadow } = this.sun;
    Object.assign(shadow.camera, { left: -side, right: side, bottom: -side, top: side, near: 0, far: radius * 6 });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = radius / 120;
    this.redraw();
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height) return;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.camera.aspect = width / height;
    this.redraw();
  }

  #tick(seconds) {
    const { camera, controls, sun, radius } = this;
    controls.autoRotate = this.turning || this.#preview;
    controls.update(seconds);
    const playing = this.#exhibit.clip && !this.#exhibit.paused;
    if (!this.#stale && !playing) return;
    this.#stale = false;
    this.#exhibit.advance(seconds);
    const distance = camera.position.distanceTo(sun.target.position);
    camera.near = Math.max(radius / 200, (distance - radius * 2) / 2);
    camera.far = distance + radius * 8;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    const way = towards(controls.getAzimuthalAngle() + SUN_YAW, SUN_PITCH);
    sun.position.copy(sun.target.position).addScaledVector(way, radius * 2);
    this.#placeSockets();
    this.renderer.render(this.scene, camera);
    this.onFrame();
  }

  #placeSockets() {
    this.markers.visible = this.showSockets;
    const { clientWidth, clientHeight } = this.element;
    const places = this.#labels.map(({ node, label, marker }) => {
      node.getWorldPosition(marker.position);
      node.getWorldQuaternion(marker.quaternion);
      marker.scale.setScalar(marker.position.distanceTo(this.camera.position) * SOCKET_SIZE);
      const { x, y, z } = marker.position.clone().project(this.camera);
      label.hidden = !this.showSockets || Math.abs(z) > 1;
      return { label, x: ((x + 1) / 2) * clientWidth + 8, y: ((1 - y) / 2) * clientHeight + 6 };
    });
    const taken = [];
    for (const place of places) place.width = place.label.offsetWidth;
    for (const place of places.sort((a, b) => a.y - b.y)) {
      // A label that would cover another goes under it.
      for (const { x, y, width } of taken) {
        const beside = place.x > x + width || x > place.x + place.width;
        if (!beside) place.y = Math.max(place.y, y + LABEL_HEIGHT);
      }
      taken.push(place);
      place.label.style.translate = `${Math.round(place.x)}px ${Math.round(place.y)}px`;
    }
  }
}
