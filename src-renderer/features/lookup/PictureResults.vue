<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Identification } from '#shared/api/lookup.ts'
import {
  byQuestion,
  type EntityQuestion,
  MIN_SHOWN_CONFIDENCE,
  QUESTION_NAMES,
  QUESTIONS,
} from '#shared/api/recognition.ts'
import { acceptedThings, explainQuestion } from '#shared/api/things.ts'
import { formatCount } from '#shared/text.ts'
import AttributeList from '../../components/AttributeList.vue'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import AddArticleDialog from '../annotate/AddArticleDialog.vue'
import QuestionField from '../things/QuestionField.vue'
import ThingResults from '../things/ThingResults.vue'
import type { Things } from '../things/useThings.ts'
import EntityResults from './EntityResults.vue'
import MethodChoice from './MethodChoice.vue'
import WorkMatches from './WorkMatches.vue'
import { useLookupStore } from './store.ts'
import { useJudging } from './useJudging.ts'

const { identification, things } = defineProps<{ identification: Identification; things: Things }>()

// Results are grouped by their relation to the picture: the work itself ('correct'), its maker ('author'), or its
// subject ('theme').
const MAX_SHOWN = { correct: 1, author: 3, theme: 4 }
const NO_MATCH_TEXTS = {
  correct: '',
  author: 'No match. It is not clearly like any painter’s work.',
  theme: 'No match.',
}
const DIALOG_TITLES = {
  correct: 'Which article is on this work?',
  author: 'Who painted it?',
  theme: 'What does it show?',
}

const app = useAppStore()
const lookup = useLookupStore()
const judge = useJudging()
const addAsWork = () => judge()
const mayJudge = computed(() => app.isWritable && !lookup.isAddingWork)
const showsAdvanced = ref(false)
const questionBeingCorrected = ref<EntityQuestion>()

const { question: typedQuestion, named } = things
/** With a typed question, only its answer is shown. */
const asked = computed(() => (typedQuestion.value ? (named.value?.question.asks ?? 'thing') : undefined))
const shownQuestions = computed(() => QUESTIONS.filter((question) => !asked.value || question === asked.value))
const { data: workFacts } = useQuery(() => lookup.workWithThing && ask('facts.read', { work: lookup.workWithThing.id }))
const accepted = computed(() => acceptedThings(workFacts.value?.facts ?? []))
/** Of a wall with several works, nothing says which has the thing until a box is drawn. */
const mayAccept = computed(() => mayJudge.value && identification.works.length < 2)

const entitiesByQuestion = computed(() =>
  byQuestion((question) =>
    (lookup.matchedWork ?? identification).entities
      .filter(
        ({ relation, confidence }) =>
          relation === question && (confidence >= MIN_SHOWN_CONFIDENCE || showsAdvanced.value),
      )
      .slice(0, MAX_SHOWN[question]),
  ),
)

/** A work has only one maker and one article of its own, so choosing another rejects the current one. */
function saveCorrection(question: EntityQuestion, article: string): Promise<void> {
  const replaced = entitiesByQuestion.value[question].filter(
    ({ title, basis }) => question !== 'theme' && (basis === 'label' || basis === 'record') && title !== article,
  )
  return judge({ article, verdict: question, replaces: replaced.map(({ title }) => title) })
}
</script>

<template>
  <div class="results">
    <QuestionField v-model="typedQuestion" />
    <p v-if="named && asked && asked !== 'thing'" class="soft">{{ explainQuestion(named.question) }}</p>
    <p v-if="identification.recogniser.unprepared && !lookup.matchedWork" class="soft">
      <template v-if="lookup.isEmbeddingNames"
        >This is a first answer. It will be renewed once all the names are prepared.</template
      >
      <template v-else>
        {{ formatCount(identification.recogniser.unprepared, 'name') }} could not be compared yet.
        <button class="link" @click="lookup.embedAllNames">Prepare them</button>
      </template>
    </p>
    <section v-for="question in shownQuestions" :key="question" :aria-label="QUESTION_NAMES[question]">
      <div class="row head">
        <h2 class="eyebrow spacer">{{ QUESTION_NAMES[question] }}</h2>
        <button v-if="mayJudge" class="link soft" @click="questionBeingCorrected = question">Choose an article</button>
      </div>
      <WorkMatches
        v-if="question === 'correct' && (app.project || entitiesByQuestion.correct[0]?.basis !== 'article')"
        :works="identification.works"
        @add="addAsWork"
      />
      <p v-else-if="!entitiesByQuestion[question].length" class="soft">
        {{
          lookup.matchedWork && question === 'author'
            ? 'No article is linked to this work’s maker.'
            : NO_MATCH_TEXTS[question]
        }}
      </p>
      <EntityResults
        :entities="entitiesByQuestion[question]"
        :may-judge="mayJudge"
        :shows-codes="showsAdvanced"
        @judge="judge"
      />
      <p
        v-if="question === 'author' && entitiesByQuestion.author.some(({ basis }) => basis === 'picture')"
        class="soft note"
      >
        A resemblance is not an attribution.
      </p>
    </section>
    <section v-if="!asked || asked === 'thing'" aria-label="Thing">
      <h2 class="eyebrow head">Thing</h2>
      <ThingResults :things="things" :accepted="accepted" :may-accept="mayAccept" @accept="judge({ thing: $event })" />
    </section>
    <section v-if="!lookup.matchedWork && !asked">
      <h2 class="eyebrow">Predicted from the picture</h2>
      <AttributeList :attributes="{ ...identification.attributes, author: [] }" />
    </section>
    <MethodChoice v-model="showsAdvanced" :recogniser="identification.recogniser" />
    <AddArticleDialog
      v-if="questionBeingCorrected"
      :title="DIALOG_TITLES[questionBeingCorrected]"
      @add="saveCorrection(questionBeingCorrected, $event.article)"
      @close="questionBeingCorrected = undefined"
    />
  </div>
</template>

<style scoped>
.results {
  display: flex;
  flex-direction: column;
  gap: 20px;
  padding: 22px 28px;
  overflow-y: auto;
}
.head {
  align-items: baseline;
  margin-bottom: 6px;
  border-bottom: 1px solid var(--line);
  font-size: 12px;
}
.note {
  font-size: 12px;
  font-style: italic;
}
</style>
