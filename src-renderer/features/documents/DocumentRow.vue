<script setup lang="ts">
import { computed } from 'vue'
import type { DocumentInfo } from '#shared/api/documents.ts'
import { formatCount } from '#shared/text.ts'
import { useAppStore } from '../../stores/app.ts'
import { useNoticeStore } from '../../stores/notices.ts'
import { useDocumentStore } from './store.ts'

const { document } = defineProps<{ document: DocumentInfo; isSelected: boolean }>()
defineEmits<{ toggle: [] }>()

const app = useAppStore()
const notices = useNoticeStore()
const store = useDocumentStore()
const creditLine = computed(() =>
  document.mayQuote ? [document.credit, document.licence].filter(Boolean).join(' · ') : '',
)
</script>

<template>
  <tr>
    <td>
      <input
        type="checkbox"
        :aria-label="`Select ${document.name}`"
        :disabled="!app.isWritable"
        :checked="isSelected"
        @change="$emit('toggle')"
      />
    </td>
    <th scope="row">
      <div class="row">
        <span class="clip" :title="document.path">{{ document.name }}</span>
        <span
          v-if="document.scannedPages"
          class="badge soft"
          :title="`${formatCount(document.scannedPages, 'page was', 'pages were')} read from a picture, and may have misread words`"
        >
          Scan
        </span>
        <button
          v-if="document.problems.length"
          class="link problems"
          :title="document.problems.join('\n')"
          @click="notices.showReport(document.name, document.problems)"
        >
          {{ formatCount(document.problems.length, 'problem') }}
        </button>
      </div>
    </th>
    <td class="count">{{ document.pages.toLocaleString('en') }}</td>
    <td class="count">{{ document.passages.toLocaleString('en') }}</td>
    <td class="count">{{ document.works.toLocaleString('en') }}</td>
    <td class="terms">
      <div class="row">
        <span v-if="document.mayQuote" class="badge quotable">May be quoted</span>
        <span v-else class="badge soft" title="Only for reading and checking">Private</span>
        <span class="clip soft" :title="creditLine">{{ creditLine }}</span>
      </div>
    </td>
    <td>
      <div v-if="app.isWritable" class="row actions">
        <button class="link soft" :aria-label="`Terms of ${document.name}`" @click="store.changeTerms([document])">
          Terms
        </button>
        <button class="link soft" :aria-label="`Remove ${document.name}`" @click="store.remove([document])">
          Remove
        </button>
      </div>
    </td>
  </tr>
</template>

<style scoped>
th,
td {
  height: var(--row-height);
  padding: 0 8px;
  border-bottom: 1px solid var(--line);
}
th {
  font-weight: 500;
  text-align: left;
}
input {
  margin: 0;
  vertical-align: middle;
}
.count {
  font-variant-numeric: tabular-nums;
  text-align: right;
}
.terms {
  padding-left: 28px;
}
.quotable {
  color: var(--success);
}
.problems {
  color: var(--warning);
  font-size: 12px;
}
.actions {
  justify-content: end;
  font-size: 12px;
}
</style>
