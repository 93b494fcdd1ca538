<script setup lang="ts">
import { computed, ref } from 'vue'
import type { WorkMatch } from '#shared/api/lookup.ts'
import type { OutlinedThing } from '#shared/api/things.ts'
import { boundingBox, type Box, boxToOutline, type Outline, type PicturePoint } from '#shared/outline.ts'

const {
  box,
  matches = [],
  things = [],
  selectedMatchId = undefined,
} = defineProps<{
  url: string
  label: string
  /** Works that were found in the picture. Each is outlined. */
  matches?: WorkMatch[]
  /** Each is outlined and named. Choosing one draws its box. */
  things?: OutlinedThing[]
  selectedMatchId?: string | undefined
  box: Box | undefined
}>()
const emit = defineEmits<{ choose: [id: string]; draw: [box: Box] }>()

/** As a fraction of the picture's side. A smaller drag counts as a click. */
const MIN_BOX_SIDE = 0.03
/** How far an arrow key moves the box, as a fraction of the picture's side. */
const KEY_STEP = 0.03
const KEY_MOVES: Record<string, PicturePoint> = {
  ArrowLeft: [-KEY_STEP, 0],
  ArrowRight: [KEY_STEP, 0],
  ArrowUp: [0, -KEY_STEP],
  ArrowDown: [0, KEY_STEP],
}

const aspectRatio = ref(1)
/** Two opposite corners of the box that is being drawn. */
const corners = ref<[PicturePoint, PicturePoint]>()
// The corners are given twice because `boundingBox` takes an outline of four points.
const draftBox = computed(() => corners.value && boundingBox([...corners.value, ...corners.value]))
const shownBox = computed(() => draftBox.value ?? box)

const toSvgPoints = (outline: Outline) => outline.map(([x, y]) => `${100 * x},${100 * y}`).join(' ')

/** Positions a match's number at the outline's top-left corner, clamped to the picture. */
function badgePosition(outline: Outline) {
  const corner = outline.reduce((a, b) => (b[0] + b[1] < a[0] + a[1] ? b : a))
  const [left, top] = corner.map((fraction) => `${100 * Math.min(1, Math.max(0, fraction))}%`)
  return { left, top }
}

const imageOf = (event: Event) => event.currentTarget as HTMLImageElement

function onLoad(event: Event): void {
  const { naturalWidth, naturalHeight } = imageOf(event)
  aspectRatio.value = naturalWidth / naturalHeight
}

function pointerPosition(event: PointerEvent): PicturePoint {
  const { left, top, width, height } = imageOf(event).getBoundingClientRect()
  return [(event.clientX - left) / width, (event.clientY - top) / height]
}

function startDrag(event: PointerEvent): void {
  imageOf(event).setPointerCapture(event.pointerId)
  corners.value = [pointerPosition(event), pointerPosition(event)]
}

function drag(event: PointerEvent): void {
  if (corners.value && event.buttons) corners.value[1] = pointerPosition(event)
}

function finishDrag(): void {
  if (draftBox.value && Math.min(draftBox.value.width, draftBox.value.height) >= MIN_BOX_SIDE)
    emit('draw', draftBox.value)
  corners.value = undefined
}

/** The arrow keys move the box. With Shift they move only its bottom-right corner, which resizes it. */
function nudge(event: KeyboardEvent): void {
  const move = KEY_MOVES[event.key]
  if (!move) return
  event.preventDefault()
  const [topLeft, , bottomRight] = boxToOutline(shownBox.value ?? { left: 0.25, top: 0.25, width: 0.5, height: 0.5 })
  const moved = ([x, y]: PicturePoint): PicturePoint => [x + move[0], y + move[1]]
  corners.value = [event.shiftKey ? topLeft : moved(topLeft), moved(bottomRight)]
}
</script>

<template>
  <div class="stage">
    <div class="photo" :style="{ '--ratio': aspectRatio }">
      <img
        :src="url"
        :alt="label"
        aria-description="The arrow keys move a box, Shift resizes it, and Enter sets it."
        tabindex="0"
        draggable="false"
        @load="onLoad"
        @pointerdown.left="startDrag"
        @pointermove="drag"
        @pointerup="finishDrag"
        @keydown="nudge"
        @keydown.enter="finishDrag"
        @keydown.esc="corners = undefined"
      />
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path v-if="shownBox" class="shade" :d="`M0,0H100V100H0Z M${toSvgPoints(boxToOutline(shownBox))}Z`" />
        <polygon
          v-for="{ id, outline } in matches"
          :key="id"
          :points="toSvgPoints(outline)"
          :class="{ chosen: id === selectedMatchId }"
        />
        <polygon
          v-for="thing in things"
          :key="thing.title"
          class="thing"
          :points="toSvgPoints(boxToOutline(thing.box))"
        />
      </svg>
      <button
        v-for="thing in things"
        :key="thing.title"
        class="thing-name clip"
        :style="{ ...badgePosition(boxToOutline(thing.box)), maxWidth: `${100 * (1 - thing.box.left)}%` }"
        :aria-label="`Look at ${thing.title}`"
        @click="emit('draw', thing.box)"
      >
        {{ thing.title }}{{ thing.isLikely ? '' : '?' }}
      </button>
      <button
        v-for="({ id, title, outline }, index) in matches.length > 1 ? matches : []"
        :key="id"
        :style="badgePosition(outline)"
        :aria-label="`Show ${title}`"
        :aria-pressed="id === selectedMatchId"
        @click="emit('choose', id)"
      >
        {{ index + 1 }}
      </button>
    </div>
  </div>
</template>

<style scoped>
.stage {
  display: grid;
  margin: 24px;
  container-type: size;
  place-items: center;
}
.photo {
  position: relative;
  width: min(100cqw, 100cqh * var(--ratio));
}
img {
  display: block;
  width: 100%;
  cursor: crosshair;
  user-select: none;
}
svg {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  pointer-events: none;
}
.shade {
  fill: #000a;
  fill-rule: evenodd;
}
polygon {
  fill: none;
  stroke: #fff;
  stroke-width: 2;
  vector-effect: non-scaling-stroke;
}
.chosen {
  stroke: #4fe39a;
  stroke-width: 3;
}
button {
  position: absolute;
  width: 24px;
  height: 24px;
  border-radius: 50%;
  background: #fff;
  color: #211f1b;
  font-weight: 600;
  text-align: center;
  translate: -30% -30%;
}
.thing {
  stroke: #ffd76a;
  stroke-width: 1.5;
}
button.thing-name {
  width: auto;
  padding: 0 7px;
  border-radius: 4px;
  background: #ffd76a;
  font-size: 12px;
  translate: 0 -50%;
}
[aria-pressed='true'] {
  background: #4fe39a;
}
</style>
