<script setup lang="ts">
import type { Comment } from '#shared/api/edits.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import TextChanges from '../describe/TextChanges.vue'

/** `currentText` is what an editor's version is compared with. */
const { currentText = '' } = defineProps<{ comments: Comment[]; currentText?: string }>()

const app = useAppStore()

async function resolve({ id }: Comment, takesVersion = false): Promise<void> {
  await app.trackSave(ask('comments.resolve', { id, takesVersion }))
  app.dataVersion++
}
</script>

<template>
  <div v-for="comment in comments" :key="comment.id" class="offer" role="note">
    <template v-if="comment.isConflict">
      <p>
        <strong>{{ comment.by }}</strong> worked from an earlier version. Theirs would change this text so:
      </p>
      <TextChanges :before="currentText" :after="comment.text" :language="comment.language" />
    </template>
    <p v-else>
      <strong>{{ comment.by }}</strong><span v-if="comment.quote" class="soft"
        >, on “<bdi>{{ comment.quote }}</bdi
        >”</span
      >: <bdi>{{ comment.text }}</bdi>
    </p>
    <p v-if="app.isWritable" class="row">
      <button v-if="comment.isConflict" class="button" @click="resolve(comment, true)">Take theirs</button>
      <button class="button" @click="resolve(comment)">{{ comment.isConflict ? 'Keep this one' : 'Resolve' }}</button>
    </p>
  </div>
</template>

<style scoped>
.offer {
  display: grid;
  gap: 6px;
  margin-top: 8px;
}
strong {
  font-weight: 600;
}
</style>
