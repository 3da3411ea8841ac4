"""Text in the player's language. The Chinese, Japanese and Korean are model-made."""

from collections.abc import Callable
from typing import Any

from .store import LANGUAGES
from .view import Texts

LANGUAGE_NAMES = {"en": "English", "zh": "简体中文", "ja": "日本語", "ko": "한국어"}

HOST_TEXTS: Texts = {
    "loading": ("Unpacking the toys…", "正在打开玩具箱…", "おもちゃを準備中…", "장난감을 꺼내는 중…"),
    "back": ("Back to Blender", "返回 Blender", "Blender に戻る", "Blender로 돌아가기"),
    "play": ("Play", "开始游戏", "プレイ", "플레이"),
    "pause": ("Pause", "暂停", "ポーズ", "일시 정지"),
    "paused": ("Paused", "已暂停", "ポーズ中", "일시 정지"),
    "resume": ("Resume", "继续游戏", "つづける", "계속하기"),
    "retry": ("Retry", "再来一局", "もう一度", "다시 하기"),
    "home": ("Home", "主页", "ホーム", "홈"),
    "cancel": ("Cancel", "取消", "キャンセル", "취소"),
    "watch": ("Watch", "观看演示", "お手本", "구경하기"),
    "watching": ("Watching the bot", "电脑演示中", "お手本プレイ中", "봇 플레이 구경 중"),
    "replay": ("Replay", "回放", "リプレイ", "리플레이"),
    "replay.open": ("Open replay", "打开回放", "リプレイを開く", "리플레이 열기"),
    "replay.save": ("Save replay", "保存回放", "リプレイ保存", "리플레이 저장"),
    "replay.watch": ("Watch replay", "观看回放", "リプレイ再生", "리플레이 보기"),
    "score": ("Score", "得分", "スコア", "점수"),
    "best": ("Your best {score}", "个人最佳 {score}", "自己ベスト {score}", "내 최고 점수 {score}"),
    "best.new": ("New best!", "新纪录！", "自己ベスト更新！", "최고 기록 경신!"),
    "your_turn": ("Your turn", "轮到你了", "自分でプレイ", "직접 해 보기"),
    "result.bot": ("The bot’s round", "电脑的成绩", "お手本のスコア", "봇의 기록"),
    "action.move": ("Move", "移动", "移動", "이동"),
    "key.space": ("Space", "空格", "Space", "Space"),
    "switch.slots": ("Slot models", "槽位模型", "スロットのモデル", "슬롯 모델"),
    "switch.built_in": ("Built-in", "内置模型", "内蔵モデル", "기본 모델"),
    "settings": ("Settings", "设置", "設定", "설정"),
    "settings.language": ("Language", "语言", "言語", "언어"),
    "settings.look": ("Look", "画质", "画質", "화질"),
    "settings.look.auto": ("Auto", "自动", "自動", "자동"),
    "settings.look.rich": ("Rich", "精美", "きれい", "고화질"),
    "settings.look.fast": ("Fast", "流畅", "軽快", "빠르게"),
    "settings.models": ("Models", "模型", "モデル", "모델"),
    "settings.volume": ("Volume", "音量", "音量", "음량"),
    "settings.mute": ("Mute", "静音", "ミュート", "음소거"),
    "settings.motion": ("Reduce motion", "减少动态效果", "動きを減らす", "움직임 줄이기"),
    "settings.pad": ("On-screen pad", "屏幕摇杆", "画面パッド", "화면 패드"),
    "models.slots": (
        "Showing your slot models",
        "正在显示你的槽位模型",
        "スロットのモデルを表示中",
        "내 슬롯 모델을 표시합니다",
    ),
    "models.built_in": (
        "Showing the built-in models",
        "正在显示内置模型",
        "内蔵モデルを表示中",
        "기본 모델을 표시합니다",
    ),
    "models.none": (
        "No slot is filled yet, so these are the built-in models",
        "槽位还是空的，现在显示的是内置模型",
        "スロットが空なので、内蔵モデルを表示しています",
        "아직 채운 슬롯이 없어 기본 모델을 표시합니다",
    ),
    "models.coming": (
        "Preparing your slot models. Built-in ones stand in until then",
        "正在准备你的槽位模型，暂时显示内置模型",
        "スロットのモデルを準備中です。それまでは内蔵モデルを表示します",
        "내 슬롯 모델을 준비하는 동안 기본 모델을 표시합니다",
    ),
    "models.saved": (
        "{slot} is updated",
        "{slot} 已更新",
        "{slot} を更新しました",
        "{slot}: 업데이트했습니다",
    ),
    "models.hidden": (
        "{slot} is updated. Press 1 to see your slot models",
        "{slot} 已更新。按 1 查看你的槽位模型",
        "{slot} を更新しました。1 キーでスロットのモデルを表示します",
        "{slot}: 업데이트했습니다. 1 키를 눌러 내 슬롯 모델을 보세요",
    ),
    "models.emptied": (
        "{slot} has its built-in model again",
        "{slot} 已恢复为内置模型",
        "{slot} を内蔵モデルに戻しました",
        "{slot}: 기본 모델로 돌아갔습니다",
    ),
    "sound.on": ("Sound on", "声音已开启", "サウンド オン", "소리 켜짐"),
    "sound.off": ("Sound off", "声音已关闭", "サウンド オフ", "소리 꺼짐"),
    "sound.none": (
        "This Blender has no sound output, so play is silent",
        "此 Blender 没有可用的音频输出，游戏将保持静音",
        "この Blender では音を出せないため、無音でプレイします",
        "이 Blender에서는 소리를 낼 수 없어 무음으로 진행합니다",
    ),
    "look.coming": (
        "Preparing the Rich look. The first time takes longest",
        "正在准备“精美”画质，首次需要较长时间",
        "画質「きれい」を準備中です。初回は時間がかかります",
        "‘고화질’을 준비하는 중입니다. 처음에는 시간이 걸립니다",
    ),
    "look.fast": (
        "Switched to the Fast look to stay smooth",
        "已切换到“流畅”画质，以免卡顿",
        "なめらかに動くよう、画質を「軽快」にしました",
        "끊기지 않도록 화질을 ‘빠르게’로 바꿨습니다",
    ),
    "share.saved": ("Saved {name}", "已保存 {name}", "{name} を保存しました", "{name} 저장 완료"),
    "share.failed": (
        "That could not be made: {reason}",
        "生成失败：{reason}",
        "作成できませんでした：{reason}",
        "만들지 못했습니다: {reason}",
    ),
    "share.folder": ("Show folder", "打开文件夹", "フォルダーを開く", "폴더 열기"),
    "share.card": ("Score card", "成绩卡", "成績表", "점수 카드"),
    "share.film": ("MP4 video", "MP4 视频", "MP4 動画", "MP4 영상"),
    "share.bake": ("Bake scene", "烘焙场景", "ベイク", "장면 베이크"),
    "share.baked": (
        "Baked. The new scene opens when you leave the game (Shift+Esc).",
        "烘焙完成。离开游戏（Shift+Esc）后将打开新场景。",
        "ベイクしました。ゲームを終了（Shift+Esc）すると新しいシーンが開きます。",
        "베이크했습니다. 게임을 나가면(Shift+Esc) 새 장면이 열립니다.",
    ),
    "share.working": (
        "Making it… {percent}%",
        "正在生成… {percent}%",
        "作成中… {percent}%",
        "만드는 중… {percent}%",
    ),
    "problem.save": (
        "Could not save: {reason}",
        "无法保存：{reason}",
        "保存できませんでした：{reason}",
        "저장하지 못했습니다: {reason}",
    ),
    "problem.model": (
        "{slot} shows its built-in model. {reason}",
        "{slot} 改用内置模型。{reason}",
        "{slot} は内蔵モデルで表示します。{reason}",
        "{slot}: 기본 모델로 표시합니다. {reason}",
    ),
    "problem.kept": (
        "{slot} stays as it was. {reason}",
        "{slot} 保持不变。{reason}",
        "{slot} は変更しません。{reason}",
        "{slot}: 이전 상태를 유지합니다. {reason}",
    ),
    "problem.found": (
        "Playtest: {reason}",
        "试玩测试：{reason}",
        "プレイテスト: {reason}",
        "플레이 테스트: {reason}",
    ),
    "problem.sound": (
        "{slot} plays its built-in sound. {reason}",
        "{slot} 改用内置音效。{reason}",
        "{slot} は内蔵の音で再生します。{reason}",
        "{slot}: 기본 소리로 재생합니다. {reason}",
    ),
    "problem.recovery": (
        "No recovery copy of your unsaved work could be written: {reason}",
        "无法为未保存的内容写入恢复副本：{reason}",
        "未保存の作業の復元用コピーを作れませんでした：{reason}",
        "저장하지 않은 작업의 복구용 사본을 만들지 못했습니다: {reason}",
    ),
    "problem.tiled": (
        "The recovery copy lacks the unsaved paint on UDIM images: {reason}",
        "恢复副本不包含 UDIM 图像上未保存的绘制内容：{reason}",
        "復元用コピーには UDIM 画像の未保存のペイントが含まれません：{reason}",
        "복구용 사본에는 UDIM 이미지의 저장하지 않은 페인트가 없습니다: {reason}",
    ),
    "problem.other": ("{reason}", "{reason}", "{reason}", "{reason}"),
}


def language_of(locale: str) -> str:
    """From Blender's name for a locale, such as "ja_JP". Traditional Chinese is not Simplified."""
    language, *rest = locale.lower().replace("-", "_").partition(".")[0].split("_")
    traditional = "hans" not in rest and not {"hant", "tw", "hk", "mo"}.isdisjoint(rest)
    return language if language in LANGUAGES and not (language == "zh" and traditional) else "en"


class Translator:
    def __init__(self, texts: Texts, language: Callable[[], str]) -> None:
        self._texts, self._language = {**HOST_TEXTS, **texts}, language

    @property
    def language(self) -> str:
        return self._language()

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and key in self._texts

    def __call__(self, key: str, /, **values: Any) -> str:
        """Only the table's own text is a pattern: values are put in as they are."""
        return self._texts[key][LANGUAGES.index(self._language())].format_map(values)
