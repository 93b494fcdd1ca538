<script setup lang="ts">
import { ListChecks } from '@lucide/vue'
import { DropdownMenuItem, DropdownMenuLabel } from 'reka-ui'
import { ref } from 'vue'
import { REVIEW_QUEUE_NAMES } from '#shared/api/review.ts'
import { languageName } from '#shared/languages.ts'
import { formatCount } from '#shared/text.ts'
import { runAction } from '../../actions.ts'
import MenuButton from '../../components/MenuButton.vue'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import PublishDialog from '../publish/PublishDialog.vue'
import TranslateDialog from '../translate/TranslateDialog.vue'
import { composeWorks } from './compose/useComposing.ts'
import HouseStyleDialog from './HouseStyleDialog.vue'
import { useReviewStore } from './store.ts'

/** `works` are the ids that the menu's bulk actions apply to. */
defineProps<{ works: string[] }>()

const app = useAppStore()
const jobs = useJobStore()
const review = useReviewStore()
const dialog = ref<'house-style' | 'publish' | 'translate'>()
</script>

<template>
  <MenuButton name="Texts" :icon="ListChecks">
    <template v-if="app.isWritable">
      <DropdownMenuLabel class="eyebrow">Draft {{ formatCount(works.length, 'work') }}</DropdownMenuLabel>
      <DropdownMenuItem @select="review.draft(works, { withCaptions: false })"
        >From records and articles</DropdownMenuItem
      >
      <DropdownMenuItem @select="review.draft(works, { withCaptions: true })"
        >With a look at each picture (slow)</DropdownMenuItem
      >
      <DropdownMenuItem @select="composeWorks(works)">Composed by the language model (slow)</DropdownMenuItem>
      <DropdownMenuItem @select="dialog = 'translate'">Translated into another language…</DropdownMenuItem>
    </template>
    <DropdownMenuLabel class="eyebrow">Review</DropdownMenuLabel>
    <DropdownMenuItem v-for="(name, kind) in REVIEW_QUEUE_NAMES" :key="kind" @select="review.startQueue(works, kind)">{{
      name
    }}</DropdownMenuItem>
    <DropdownMenuItem
      v-for="language in review.languages"
      :key="language"
      @select="review.startQueue(works, 'all', language)"
    >
      Texts in {{ languageName(language) }}
    </DropdownMenuItem>
    <DropdownMenuItem class="apart" :disabled="jobs.isRunning('audit')" @select="review.runAudit(works)"
      >Check earlier descriptions</DropdownMenuItem
    >
    <DropdownMenuItem v-if="review.audit" @select="review.showsAudit = true">Show the last check</DropdownMenuItem>
    <DropdownMenuItem class="apart" @select="dialog = 'publish'">Publish…</DropdownMenuItem>
    <DropdownMenuItem v-if="app.isWritable" @select="runAction({ action: 'take-in-edits' })"
      >Take in an editor’s file…</DropdownMenuItem
    >
    <DropdownMenuItem v-if="app.isWritable" @select="dialog = 'house-style'">House style…</DropdownMenuItem>
    <DropdownMenuLabel class="eyebrow">Advanced</DropdownMenuLabel>
    <DropdownMenuItem @select="review.compareWriters(works)">Compare writers…</DropdownMenuItem>
  </MenuButton>
  <HouseStyleDialog v-if="dialog === 'house-style'" @close="dialog = undefined" />
  <TranslateDialog v-if="dialog === 'translate'" :works="works" @close="dialog = undefined" />
  <PublishDialog v-if="dialog === 'publish'" :works="works" @close="dialog = undefined" />
</template>
