<script setup lang="ts">
import { computed, ref } from 'vue'
import type { FetchScope } from '#shared/api/library.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { FETCH_SCOPE_LABELS } from './fetch-scopes.ts'
import { useLibraryStore } from './store.ts'

/** `scope` is the set of Wikipedia articles to download, which a request calls its `shelf`. */
const { scope } = defineProps<{ scope: FetchScope }>()

const WIKIPEDIA_LANGUAGES = 'en de fr nl it es pt pl sv da no fi cs hu el ru uk tr ar he ja ko zh'.split(' ')
const languageNames = new Intl.DisplayNames('en', { type: 'language' })

const app = useAppStore()
const library = useLibraryStore()
const language = ref('en')
const withPictures = ref(true)
const contact = ref(app.settings?.contact ?? '')
/** The sample of famous paintings is a fixed list, with no choice of edition or pictures. */
const hasOptions = computed(() => scope !== 'famous')
const request = computed(() => ({ shelf: scope, language: language.value, pictures: withPictures.value }))
const { data: disclosure } = useQuery(() =>
  app.settings?.offline ? undefined : ask('library.disclose', request.value),
)

const saveContact = () => app.changeSettings({ contact: contact.value })
</script>

<template>
  <ModalDialog :title="FETCH_SCOPE_LABELS[scope].name" :width="580" @close="library.fetchDialogScope = undefined">
    <p v-if="app.settings?.offline">Docent is set to stay offline. Switch that off in Library, under This computer.</p>
    <template v-else>
      <p>{{ FETCH_SCOPE_LABELS[scope].text }}</p>
      <div class="form">
        <label v-if="hasOptions">
          Edition
          <select v-model="language" class="field">
            <option v-for="code in WIKIPEDIA_LANGUAGES" :key="code" :value="code">{{ languageNames.of(code) }}</option>
          </select>
        </label>
        <label>
          Contact
          <input
            v-model="contact"
            class="field"
            maxlength="200"
            placeholder="Your email or web address"
            @change="saveContact"
          />
        </label>
        <label v-if="hasOptions" class="check row"
          ><input v-model="withPictures" type="checkbox" /> With lead pictures</label
        >
      </div>
      <section class="box" aria-label="What will be sent">
        <h2 class="eyebrow">What will be sent</h2>
        <p v-for="statement in disclosure?.statements ?? ['Working it out…']" :key="statement" class="soft">
          {{ statement }}
        </p>
        <details v-if="disclosure?.titles.length">
          <summary>Show every name and title</summary>
          <textarea
            class="field"
            readonly
            rows="8"
            aria-label="Names and titles"
            :value="disclosure.titles.join('\n')"
          />
        </details>
      </section>
    </template>
    <template #actions>
      <span class="spacer" />
      <button class="button" @click="library.fetchDialogScope = undefined">Cancel</button>
      <button
        class="button primary"
        :disabled="!disclosure || (disclosure.lacksContact && !contact)"
        @click="saveContact().then(() => library.fetch(request))"
      >
        Fetch
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
section {
  display: grid;
  gap: 6px;
  padding: 12px 14px;
}
textarea {
  width: 100%;
  height: auto;
  margin-top: 6px;
}
</style>
