<script setup lang="ts">
import { Check } from '@lucide/vue'
import { computed } from 'vue'
import { describeProgress } from '#shared/api/jobs.ts'
import { explainQuestion, MIN_SHOWN_THING_CONFIDENCE } from '#shared/api/things.ts'
import ConfidenceBadge from '../../components/ConfidenceBadge.vue'
import { useAppStore } from '../../stores/app.ts'
import type { Things } from './useThings.ts'

/** `accepted` are the titles of the things that are facts of the work. */
const { things } = defineProps<{ things: Things; accepted: string[]; mayAccept: boolean }>()
defineEmits<{ accept: [title: string] }>()

const app = useAppStore()
const named = computed(() => things.named.value)
const preparation = computed(() => things.preparation.value)
const shown = computed(
  () => named.value?.things.filter(({ confidence }) => confidence >= MIN_SHOWN_THING_CONFIDENCE) ?? [],
)
</script>

<template>
  <div aria-live="polite">
    <p v-if="named === undefined" class="soft">Looking…</p>
    <p v-else-if="!named" class="soft">
      It could not be named. <button class="link" @click="things.refresh">Try again</button>
    </p>
    <template v-else>
      <p class="soft small">{{ explainQuestion(named.question) }}</p>
      <ul>
        <li v-for="({ title, summary, confidence, isLikely }, index) in shown" :key="title" :aria-label="title">
          <div class="row">
            <span class="spacer name" :class="{ first: !index }">
              <button v-if="summary" @click="app.openArticleTitle = title">{{ title }}</button>
              <span v-else title="No article in your library">{{ title }}</span>
            </span>
            <span v-if="accepted.includes(title)" class="badge likely">Accepted</span>
            <template v-else>
              <ConfidenceBadge :confidence="confidence" :is-likely="isLikely" />
              <button
                v-if="mayAccept"
                class="button accept"
                :aria-label="`Accept ${title}`"
                title="This is in the picture"
                @click="$emit('accept', title)"
              >
                <Check :size="15" />
              </button>
            </template>
          </div>
          <p v-if="!index && summary" class="clip-two-lines">{{ summary }}</p>
        </li>
      </ul>
      <p v-if="named.question.asks === 'thing' && !shown.length && named.isPrepared" class="soft">
        No thing is plain enough to name. Drag a box round one.
      </p>
    </template>
  </div>
  <p v-if="preparation" class="soft small">
    Docent is preparing your library’s titles, once: {{ describeProgress(preparation) }}. Common things come first.
    <button class="link" @click="things.refresh">Look again</button>
  </p>
  <p v-else-if="named && !named.isPrepared" class="soft small">
    Not all of your library’s titles could be compared.
    <button class="link" @click="things.prepare">Prepare them</button>
  </p>
</template>

<style scoped>
li {
  padding: 4px 0;
}
.row {
  gap: 6px;
}
.name > * {
  display: inline;
  font: 15px/1.4 var(--serif);
}
.name > button {
  font-weight: 600;
}
.name > button:hover {
  color: var(--accent);
}
.first > * {
  font-size: 18px;
}
.likely {
  color: var(--success);
}
.accept {
  width: 28px;
  height: 26px;
  padding: 0;
}
.small {
  font-size: 12px;
}
</style>
