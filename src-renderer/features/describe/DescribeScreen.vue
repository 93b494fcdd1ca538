<script setup lang="ts">
import { RefreshCw } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import type { MenuAction } from '#shared/bridge.ts'
import { citedArticles, plainText, TOPICS } from '#shared/description.ts'
import { capitalise, count, words } from '#shared/text.ts'
import NoWorks from '../../components/NoWorks.vue'
import WorkStepper from '../../components/WorkStepper.vue'
import WorkWall from '../../components/WorkWall.vue'
import { useAnswer } from '../../composables/useAnswer.ts'
import { useCurrentWork } from '../../composables/useCurrentWork.ts'
import { useKeys } from '../../composables/useKeys.ts'
import { ask } from '../../engine.ts'
import { useApp } from '../../stores/app.ts'
import { useNotices } from '../../stores/notices.ts'
import EditablePart from './EditablePart.vue'
import EvidencePanel from './EvidencePanel.vue'
import SourcedText from './SourcedText.vue'
import { useDescription } from './useDescription.ts'

defineEmits<{ act: [MenuAction] }>()

const app = useApp()
const { work, position, total, step } = useCurrentWork()
const { described, typed, type, save, redraft } = useDescription()
const { answer: analysis } = useAnswer(() => (app.work ? ask('analyse.read', { work: app.work }) : undefined))
const cited = computed(() =>
  described.value ? citedArticles(described.value.description).map(({ title }) => title) : [],
)
const altHeading = computed(
  () => `Alt text · ${count(words(typed.value.alt ?? described.value?.description.alt ?? '').length, 'word')}`,
)

/** The sentence whose source is shown, as `topic position`. */
const opened = ref<string>()
watch(described, () => (opened.value = undefined))

async function startAgain(): Promise<void> {
  const wasEdited = described.value?.state === 'edited'
  await redraft()
  useNotices().say(wasEdited ? 'Redrafted. Undo brings your text back.' : 'The draft is up to date.')
}

useKeys({ ArrowLeft: () => step(-1), ArrowRight: () => step(1), Escape: () => (opened.value = undefined) })
</script>

<template>
  <NoWorks v-if="!app.project?.works" @act="$emit('act', $event)" />
  <div v-else class="screen">
    <header>
      <WorkStepper :position="position" :total="total" @step="step" />
      <span v-if="described" class="badge" :class="described.state">
        {{ described.state === 'draft' ? 'Draft, machine-written' : `Edited by ${described.by}` }}
      </span>
      <span class="spacer" />
      <button class="button" :disabled="!app.isWritable || !described" @click="startAgain">
        <RefreshCw :size="14" /> Redraft
      </button>
    </header>

    <div class="body">
      <WorkWall v-if="work" :work="work" :palette="analysis?.palette" />
      <div v-else class="bare-wall" />
      <article v-if="described" :key="described.work" aria-label="Description">
        <EditablePart
          v-for="topic in TOPICS"
          :key="topic"
          :name="topic"
          :heading="capitalise(topic)"
          :saved="plainText(described.description[topic])"
          :typed="typed[topic]"
          @type="type(topic, $event)"
          @save="save"
        >
          <SourcedText v-model="opened" :topic="topic" :described="described" :cited="cited" />
        </EditablePart>
        <EditablePart
          name="alt text"
          :heading="altHeading"
          :saved="described.description.alt"
          :typed="typed.alt"
          @type="type('alt', $event)"
          @save="save"
        >
          <p class="prose">{{ described.description.alt }}</p>
        </EditablePart>
        <section v-if="work?.description" class="earlier">
          <h2 class="eyebrow">The museum’s earlier text · not used in the draft</h2>
          <p class="prose soft">{{ work.description }}</p>
        </section>
      </article>
      <div v-else />
      <EvidencePanel :work="work" :articles="described?.articles" :cited="cited" :prediction="analysis?.prediction" />
    </div>
  </div>
</template>

<style scoped>
.body {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1.17fr) minmax(0, 1fr) clamp(220px, 21vw, 300px);
}
.bare-wall {
  background: var(--wall);
}
article {
  display: flex;
  flex-direction: column;
  gap: 20px;
  padding: 20px 26px 40px;
  overflow-y: auto;
}
.draft {
  color: var(--ambiguation);
}
.edited {
  color: var(--correct);
}
.earlier {
  padding-top: 18px;
  border-top: 1px solid var(--line);
}
.earlier p {
  font-size: 15px;
  white-space: pre-line;
}
</style>
