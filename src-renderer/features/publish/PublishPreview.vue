<script setup lang="ts">
import { computed } from 'vue'
import type { PublishPreview } from '#shared/api/publish.ts'
import { pictureUrl } from '#shared/bridge.ts'
import { directionOf } from '#shared/languages.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'

const { preview } = defineProps<{ preview: PublishPreview | null | undefined }>()

const { data: cards } = useQuery(() =>
  preview?.kind === 'work' ? ask('works.cards', { ids: [preview.id] }) : undefined,
)
const picture = computed(() => cards.value?.[0]?.picture)
/** As an image, an SVG can run no script. */
const sheetUrl = computed(() => preview?.kind === 'sheet' && `data:image/svg+xml,${encodeURIComponent(preview.svg)}`)
</script>

<template>
  <section class="box" aria-label="Preview" tabindex="0">
    <img v-if="sheetUrl" class="sheet" :src="sheetUrl" alt="The first page" />
    <table v-else-if="preview?.kind === 'table'">
      <thead>
        <tr>
          <th v-for="(header, column) in preview.headers" :key="column">{{ header }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, index) in preview.rows" :key="index">
          <td v-for="(cell, column) in row" :key="column" dir="auto">{{ cell }}</td>
        </tr>
      </tbody>
    </table>
    <div v-else-if="preview?.kind === 'work'" class="work">
      <img v-if="picture" :src="pictureUrl(picture.hash, 'thumbnail')" alt="" />
      <h3 class="title">{{ preview.title }}</h3>
      <p class="soft">{{ preview.byline }}</p>
      <div v-for="{ name, language, text } in preview.texts" :key="name">
        <p class="eyebrow">{{ name }}</p>
        <p class="prose" :lang="language" :dir="directionOf(language)">{{ text }}</p>
      </div>
      <p v-for="line in preview.terms" :key="line" class="terms soft">{{ line }}</p>
    </div>
    <p v-else-if="preview === null" class="soft">There is nothing to show yet.</p>
  </section>
</template>

<style scoped>
section {
  height: 54vh;
  overflow: auto;
}
.sheet {
  display: block;
  max-width: 100%;
  height: 100%;
  margin: auto;
  background: #fff;
  box-shadow: 0 1px 6px #0005;
  object-fit: contain;
}
.work {
  display: grid;
  gap: 8px;
  justify-items: stretch;
  overflow-wrap: anywhere;
}
.work img {
  justify-self: start;
  max-width: 100%;
  max-height: 130px;
}
.eyebrow {
  margin: 0;
}
.prose {
  font-size: 14px;
}
.terms {
  font-size: 11px;
}
table {
  border-collapse: collapse;
  font-size: 12px;
}
th,
td {
  min-width: 110px;
  padding: 4px 8px;
  border: 1px solid var(--line);
  text-align: start;
  vertical-align: top;
}
</style>
