<script setup lang="ts">
import { Rows3 } from '@lucide/vue'
import { DropdownMenuItem, DropdownMenuLabel } from 'reka-ui'
import { computed, ref } from 'vue'
import { formatCount } from '#shared/text.ts'
import ConfirmWorksDialog from '../../components/ConfirmWorksDialog.vue'
import MenuButton from '../../components/MenuButton.vue'
import { useKeys } from '../../composables/useKeys.ts'
import { useUndo } from '../../composables/useUndo.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { useNoticeStore } from '../../stores/notices.ts'
import { relinkPictures } from '../backup/maintenance.ts'
import MergeDialog from './MergeDialog.vue'
import RecordDialog from './RecordDialog.vue'
import { useSelectionStore } from './selection-store.ts'

/** A larger selection is more likely an accidental Select all than a set of duplicates. */
const MAX_WORKS_TO_MERGE = 20

const app = useAppStore()
const selection = useSelectionStore()
const dialog = ref<'edit' | 'crop' | 'merge' | 'remove'>()
const targetCountText = computed(() => formatCount(selection.bulkTargets.length, 'work'))
const undo = useUndo(['record', 'wording', 'set'], { revealChange: afterUndo })

/** Clears the current work, because undoing an import may have removed it. */
function afterUndo(): Promise<void> {
  app.currentWork = undefined
  return app.refresh()
}

async function crop(works: string[]): Promise<void> {
  const report = (await useJobStore().waitFor(ask('pictures.cropAll', { works })))?.result
  if (report)
    useNoticeStore().showReport(
      `${formatCount(report.cropped, 'picture')} cropped. Undo takes that back`,
      report.problems,
    )
}

async function remove(works: string[]): Promise<void> {
  const removed = await app.trackSave(ask('works.remove', { works }))
  if (works.includes(app.currentWork ?? '')) app.currentWork = undefined
  selection.clear()
  useNoticeStore().show(`${formatCount(removed, 'work')} removed. Undo takes that back.`)
  await app.refresh()
}

function confirmRemoval(): void {
  if (app.isWritable && selection.selected.length) dialog.value = 'remove'
}
useKeys({ Delete: confirmRemoval, Backspace: confirmRemoval })
</script>

<template>
  <MenuButton v-if="app.isWritable" name="Records" :icon="Rows3">
    <template v-if="selection.bulkTargets.length">
      <DropdownMenuLabel class="eyebrow"
        >{{ targetCountText }} {{ selection.selected.length ? 'selected' : 'in the list' }}</DropdownMenuLabel
      >
      <DropdownMenuItem @select="dialog = 'edit'">Edit the records…</DropdownMenuItem>
      <DropdownMenuItem @select="dialog = 'crop'">Crop out frames and colour targets…</DropdownMenuItem>
    </template>
    <DropdownMenuItem
      :disabled="selection.selected.length < 2 || selection.selected.length > MAX_WORKS_TO_MERGE"
      @select="dialog = 'merge'"
    >
      Merge the selected works…
    </DropdownMenuItem>
    <DropdownMenuItem :disabled="!selection.selected.length" @select="dialog = 'remove'"
      >Remove the selected works…</DropdownMenuItem
    >
    <DropdownMenuItem class="apart" @select="relinkPictures">Find moved pictures…</DropdownMenuItem>
    <DropdownMenuItem @select="undo">Undo the last change to the records or the sets</DropdownMenuItem>
  </MenuButton>
  <RecordDialog v-if="dialog === 'edit'" :works="selection.bulkTargets" @close="dialog = undefined" />
  <MergeDialog
    v-if="dialog === 'merge'"
    :works="selection.selected"
    @merged="selection.clear"
    @close="dialog = undefined"
  />
  <ConfirmWorksDialog
    v-if="dialog === 'crop'"
    :title="`Crop ${targetCountText}?`"
    text="Each main picture that has no crop gets the suggested one. Your files are not changed."
    confirm-label="Crop"
    :works="selection.bulkTargets"
    @confirm="crop"
    @close="dialog = undefined"
  />
  <ConfirmWorksDialog
    v-if="dialog === 'remove'"
    :title="`Remove ${targetCountText}?`"
    text="Their texts and labels go with them, and Undo brings all of it back. The pictures’ files stay where they are."
    confirm-label="Remove"
    :works="selection.selected"
    @confirm="remove"
    @close="dialog = undefined"
  />
</template>
