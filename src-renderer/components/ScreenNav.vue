<script setup lang="ts">
import { Files, GraduationCap, House, LayoutGrid, Library, ListChecks, PenLine, ScanSearch } from '@lucide/vue'
import { computed } from 'vue'
import { SCREEN_NAMES, SCREENS } from '#shared/bridge.ts'
import { useAppStore } from '../stores/app.ts'

const ICONS = {
  collection: LayoutGrid,
  describe: PenLine,
  annotate: ListChecks,
  lookup: ScanSearch,
  train: GraduationCap,
  library: Library,
  documents: Files,
}

const app = useAppStore()
const items = computed(() => {
  const all = SCREENS.map((screen) => ({ screen, name: SCREEN_NAMES[screen], icon: ICONS[screen] }))
  // A project opened from an annotator's pack has only the Annotate screen.
  if (app.project?.packFor) return all.filter(({ screen }) => screen === 'annotate')
  const availableWithoutProject = all.filter(({ screen }) => screen === 'lookup' || screen === 'library')
  return app.project ? all : [{ screen: 'collection' as const, name: 'Start', icon: House }, ...availableWithoutProject]
})
</script>

<template>
  <nav aria-label="Screens">
    <button
      v-for="{ screen, name, icon } in items"
      :key="name"
      :aria-current="app.screen === screen ? 'page' : undefined"
      @click="app.screen = screen"
    >
      <component :is="icon" :size="21" :stroke-width="1.6" />
      {{ name }}
    </button>
  </nav>
</template>

<style scoped>
nav {
  display: flex;
  flex-direction: column;
  grid-area: rail;
  gap: 3px;
  padding: 11px 5px;
  border-right: 1px solid var(--line);
  overflow-y: auto;
  background: var(--panel);
}
button {
  display: grid;
  gap: 3px;
  place-items: center;
  padding: 9px 0 7px;
  border: 1px solid transparent;
  border-radius: 9px;
  color: var(--soft);
  font-size: 11px;
}
button:hover {
  color: var(--ink);
}
button[aria-current] {
  border-color: var(--line);
  background: var(--raised);
  color: var(--accent);
}
@media (height < 440px) {
  button {
    gap: 0;
    padding: 3px 0;
  }
}
</style>
