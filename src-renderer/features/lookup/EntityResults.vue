<script setup lang="ts">
import { Check, X } from '@lucide/vue'
import type { IdentifiedEntity } from '#shared/api/lookup.ts'
import ConfidenceBadge from '../../components/ConfidenceBadge.vue'
import LabelBadge from '../../components/LabelBadge.vue'
import { useAppStore } from '../../stores/app.ts'
import type { LookupJudgement } from './useJudging.ts'

/**
 * An entity's `basis` is what identified it: a person's label, the record, an article's picture, or a resemblance
 * ('picture'). `showsCodes` shows the tokens by which the GER-ALD decoder named it.
 */
defineProps<{ entities: IdentifiedEntity[]; mayJudge: boolean; showsCodes: boolean }>()
defineEmits<{ judge: [LookupJudgement] }>()
const app = useAppStore()
</script>

<template>
  <ul>
    <li
      v-for="({ title, summary, relation, confidence, basis, isLikely, reason, code }, index) in entities"
      :key="title"
      :aria-label="title"
    >
      <div class="row">
        <span class="spacer name" :class="{ first: !index }">
          <span v-if="basis === 'picture'" class="soft">Resembles </span>
          <button v-if="summary" @click="app.openArticleTitle = title">{{ title }}</button>
          <template v-else
            ><span class="title-only">{{ title }}</span>
            <span class="soft reason"> · no article in your library</span></template
          >
        </span>
        <LabelBadge v-if="basis === 'label'" :label="relation" />
        <ConfidenceBadge v-else :confidence="confidence" :is-likely="isLikely" />
        <template v-if="mayJudge && summary">
          <button
            v-if="basis !== 'label'"
            class="button verdict"
            :aria-label="`Confirm ${title}`"
            title="This is right"
            @click="$emit('judge', { article: title, verdict: relation })"
          >
            <Check :size="15" />
          </button>
          <button
            class="button verdict"
            :aria-label="`Reject ${title}`"
            title="This is wrong"
            @click="$emit('judge', { article: title, verdict: 'incorrect' })"
          >
            <X :size="15" />
          </button>
        </template>
      </div>
      <p v-if="!index && summary" class="clip-two-lines">{{ summary }}</p>
      <p v-if="!index || reason !== entities[index - 1]?.reason" class="soft reason">{{ reason }}</p>
      <p v-if="showsCodes && code" class="row code">
        <kbd v-for="(token, position) in code" :key="position">{{ token }}</kbd>
      </p>
    </li>
  </ul>
</template>

<style scoped>
li {
  padding: 5px 0;
}
.row {
  gap: 6px;
}
.name :is(button, .title-only) {
  display: inline;
  font: 600 15px/1.4 var(--serif);
}
.name .title-only {
  font-weight: 400;
}
.first :is(button, .title-only) {
  font-size: 18px;
}
.name button:hover {
  color: var(--accent);
}
.verdict {
  width: 28px;
  height: 26px;
  padding: 0;
}
.reason {
  font-size: 12px;
}
.code {
  margin-top: 3px;
}
</style>
