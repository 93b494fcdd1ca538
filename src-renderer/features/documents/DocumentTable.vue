<script setup lang="ts">
import { useVirtualizer } from '@tanstack/vue-virtual'
import { computed, shallowRef, useTemplateRef } from 'vue'
import type { DocumentInfo } from '#shared/api/documents.ts'
import { isNonEmpty } from '#shared/lists.ts'
import { formatCount } from '#shared/text.ts'
import { useAppStore } from '../../stores/app.ts'
import DocumentRow from './DocumentRow.vue'
import { useDocumentStore } from './store.ts'

const { documents } = defineProps<{ documents: DocumentInfo[] }>()

/** In CSS pixels. */
const ROW_HEIGHT = 40

const app = useAppStore()
const store = useDocumentStore()

const tickedIds = shallowRef(new Set<number>())
/** A document that the search has hidden is never acted on. */
const selected = computed(() => documents.filter(({ id }) => tickedIds.value.has(id)))
const isAllSelected = computed(() => selected.value.length === documents.length)

function toggle(id: number): void {
  const ids = new Set(tickedIds.value)
  if (!ids.delete(id)) ids.add(id)
  tickedIds.value = ids
}
const toggleAll = () => (tickedIds.value = new Set(isAllSelected.value ? [] : documents.map(({ id }) => id)))

const scroller = useTemplateRef('scroller')
const virtualizer = useVirtualizer(
  computed(() => ({
    count: documents.length,
    getScrollElement: () => scroller.value,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  })),
)
/** Only the rows in view are built. An empty row above and one below stand in for the rest. */
const visible = computed(() => {
  const items = virtualizer.value.getVirtualItems()
  const first = items[0]?.index ?? 0
  const rows = documents.slice(first, first + items.length)
  return { first, rows, above: first * ROW_HEIGHT, below: (documents.length - first - rows.length) * ROW_HEIGHT }
})
</script>

<template>
  <section class="list" aria-label="Documents">
    <div class="row bar">
      <span class="soft spacer">
        {{ formatCount(documents.length, 'document')
        }}{{ selected.length ? `, ${selected.length.toLocaleString('en')} selected` : '' }}
      </span>
      <template v-if="isNonEmpty(selected)">
        <button class="button" @click="store.changeTerms(selected)">Change the terms…</button>
        <button class="button" @click="store.remove(selected)">Remove…</button>
      </template>
    </div>
    <div ref="scroller" class="scroller" tabindex="0">
      <table :aria-rowcount="documents.length + 1" :style="{ '--row-height': `${ROW_HEIGHT}px` }">
        <thead>
          <tr>
            <th class="tick">
              <input
                type="checkbox"
                aria-label="Select all"
                :disabled="!app.isWritable"
                :checked="isAllSelected"
                :indeterminate="selected.length > 0 && !isAllSelected"
                @change="toggleAll"
              />
            </th>
            <th>Name</th>
            <th class="count">Pages</th>
            <th class="count">Passages</th>
            <th class="count">Works</th>
            <th class="terms">Terms</th>
            <td class="actions" />
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden="true" :style="{ height: `${visible.above}px` }" />
          <DocumentRow
            v-for="(document, index) in visible.rows"
            :key="document.id"
            :aria-rowindex="visible.first + index + 2"
            :document="document"
            :is-selected="tickedIds.has(document.id)"
            @toggle="toggle(document.id)"
          />
          <tr aria-hidden="true" :style="{ height: `${visible.below}px` }" />
        </tbody>
      </table>
    </div>
  </section>
</template>

<style scoped>
.list {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
}
.bar {
  height: 46px;
  padding: 0 20px;
}
.scroller {
  padding: 0 20px;
  overflow: auto;
  overflow-anchor: none;
  outline-offset: -2px;
  scroll-padding-top: 34px;
}
table {
  width: 100%;
  min-width: 820px;
  border-spacing: 0;
  table-layout: fixed;
}
thead :is(th, td) {
  position: sticky;
  z-index: 1;
  top: 0;
  padding: 6px 8px;
  border-bottom: 1px solid var(--line);
  background: var(--paper);
  color: var(--soft);
  font-size: 12px;
  font-weight: 500;
  text-align: left;
}
input {
  margin: 0;
  vertical-align: middle;
}
.tick {
  width: 30px;
}
thead .count {
  width: 76px;
  text-align: right;
}
thead .terms {
  width: 30%;
  padding-left: 28px;
}
.actions {
  width: 130px;
}
</style>
