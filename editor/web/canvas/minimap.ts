import { outline } from "../app/state.ts";
import { element } from "../ui/dom.ts";
import { followPress } from "../ui/drag.ts";
import { derived, watch, watchLazily } from "../ui/signal.ts";
import { camera, centreOn, MINIMAP, showsAll, stageSize, view } from "./camera.ts";
import { freshPen, paintShapes } from "./paint.ts";

/** A very wide or tall tree is stretched by up to this, or it would be a line. */
const MOST_STRETCH = 60;

const scale = derived(() => {
  const { width = 1, height = 1 } = outline.value?.drawing ?? {};
  const [x, y] = [MINIMAP.w / Math.max(width, 1), MINIMAP.h / Math.max(height, 1)];
  const isLong = Math.max(x / y, y / x) > 5;
  const most = Math.min(x, y) * (isLong ? MOST_STRETCH : 1);
  return { x: Math.min(x, most), y: Math.min(y, most), width, height };
});

/** The whole tree in small, with a frame round what is in view. It shows only while some of the tree is out of view. */
export function minimap(): HTMLElement {
  const picture = element("canvas");
  const frame = element("div.frame");
  const look = (event: PointerEvent) => {
    const { left, top } = picture.getBoundingClientRect();
    centreOn({ x: (event.clientX - left) / scale.value.x, y: (event.clientY - top) / scale.value.y });
  };
  const onpointerdown = (press: PointerEvent) => {
    press.preventDefault();
    look(press);
    followPress(press, () => ({ move: look }));
  };
  const map = element("div.minimap", { "aria-hidden": true, onpointerdown }, picture, frame);

  watchLazily(
    (run) => setTimeout(run, 120),
    () => {
      const { x, y, width, height } = scale.value;
      const pen = freshPen(picture, width * x, height * y);
      Object.assign(picture.style, { width: `${width * x}px`, height: `${height * y}px` });
      pen.scale(x, y);
      if (outline.value) paintShapes(pen, outline.value, { x: 0, y: 0, w: width, h: height }, { x, y });
    },
  );
  watch(() => {
    const { x, y } = scale.value;
    const seen = view();
    map.hidden = !outline.value?.cards.length || showsAll(outline.value.drawing, stageSize.value, camera.value);
    Object.assign(frame.style, { translate: `${seen.x * x}px ${seen.y * y}px`, width: `${seen.w * x}px`, height: `${seen.h * y}px` });
  });
  return map;
}
