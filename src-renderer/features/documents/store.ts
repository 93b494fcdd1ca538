import { defineStore } from 'pinia'
import { shallowRef, watch } from 'vue'
import {
  type AddedDocument,
  type DocumentInfo,
  type DocumentTerms,
  type LinkDecisionRequest,
  PRIVATE_TERMS,
} from '#shared/api/documents.ts'
import { fileName } from '#shared/files.ts'
import type { NonEmpty } from '#shared/lists.ts'
import { formatCount } from '#shared/text.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { useNoticeStore } from '../../stores/notices.ts'
import { usePromptStore } from '../../stores/prompts.ts'

export interface TermsQuestion {
  title: string
  /** The files or folders that the answer applies to. */
  names: string[]
  note: string
  confirmLabel: string
  initial: DocumentTerms
  /** Null if the user cancels. */
  answer(terms: DocumentTerms | null): void
}

const haveSameTerms = (a: DocumentTerms, b: DocumentTerms) =>
  a.mayQuote === b.mayQuote && a.credit === b.credit && a.licence === b.licence

/** Each begins with, or already has, its file's name. */
const listProblems = ({ name, problems }: AddedDocument) =>
  problems.map((problem) => (problem.includes(name) ? problem : `${name}: ${problem}`))

/** Changes to the project's documents and their links, and the dialogs that any screen may open. */
export const useDocumentStore = defineStore('documents', () => {
  const app = useAppStore()
  const notices = useNoticeStore()
  const prompts = usePromptStore()
  const termsQuestion = shallowRef<TermsQuestion>()
  /** The passage whose page is open: its id, or the `cited` of a sentence's source. */
  const openPassage = shallowRef<number | string>()

  function askForTerms(question: Omit<TermsQuestion, 'answer'>): Promise<DocumentTerms | null> {
    termsQuestion.value?.answer(null)
    return new Promise((resolve) => {
      const answer = (terms: DocumentTerms | null) => {
        termsQuestion.value = undefined
        resolve(terms)
      }
      termsQuestion.value = { ...question, answer }
    })
  }

  async function reportAdded(documents: AddedDocument[]): Promise<void> {
    const failed = documents.filter(({ id }) => id === null)
    const added = documents.filter(({ id }) => id !== null)
    const { total } = await ask('documents.doubts')
    const summary = [
      added.length ? `${formatCount(added.length, 'document')} added` : 'No document was added',
      failed.length && `${formatCount(failed.length, 'file')} could not be read`,
      added.length && total && `${formatCount(total, 'link is', 'links are')} in doubt, in Documents`,
    ]
    notices.showReport(summary.filter(Boolean).join('. '), [...failed, ...added].flatMap(listProblems))
  }

  /** Asks once for the whole batch. Resolves when that is answered, and reports later, when the files have been read. */
  async function add(paths: string[], { withScans }: { withScans: boolean }): Promise<void> {
    if (!app.project) return notices.show('Make or open a project first, then drop the files again.')
    if (app.project.readOnly) return notices.show(`No document can be added. ${app.project.readOnly}`)
    const terms = await askForTerms({
      title: 'Add documents',
      names: paths.map(fileName),
      note: 'Your files are only read, never changed. You can change this answer later, in Documents.',
      confirmLabel: 'Add',
      initial: PRIVATE_TERMS,
    })
    if (!terms) return
    const job = ask('documents.add', { paths, withScans, terms })
    void useJobStore()
      .waitFor(job)
      .then((done) => done && reportAdded(done.result))
  }

  async function changeTerms(documents: NonEmpty<DocumentInfo>): Promise<void> {
    const [first] = documents
    const areAlike = documents.every((document) => haveSameTerms(document, first))
    const lapseNote = 'If a document becomes private, approved texts that quote it lapse.'
    const terms = await askForTerms({
      title: 'Change the terms',
      names: documents.map(({ name }) => name),
      note: areAlike ? lapseNote : `Their terms differ now, and all will get these. ${lapseNote}`,
      confirmLabel: 'Save',
      initial: areAlike ? first : PRIVATE_TERMS,
    })
    if (!terms) return
    await app.trackSave(ask('documents.setTerms', { ids: documents.map(({ id }) => id), terms }))
    await app.refresh()
  }

  async function remove(documents: NonEmpty<DocumentInfo>): Promise<void> {
    const isOne = documents.length === 1
    const title = `Remove ${isOne ? documents[0].name : formatCount(documents.length, 'document')}?`
    const text = isOne
      ? 'Approved texts that quote it lapse, until it is added again. The file stays on your disk.'
      : 'Approved texts that quote them lapse, until they are added again. The files stay on your disk.'
    if (!(await prompts.confirm({ title, text, confirmLabel: 'Remove' }))) return
    await app.trackSave(ask('documents.remove', { ids: documents.map(({ id }) => id) }))
    await app.refresh()
  }

  /** Says what some passages are about. Returns false if the user declines to give a name. */
  async function decideLink(decision: Omit<LinkDecisionRequest, 'by'>): Promise<boolean> {
    const by = await prompts.ensureName()
    if (by) await app.trackSave(ask('documents.decide', { ...decision, by }))
    return Boolean(by)
  }

  watch(
    () => app.project?.folder,
    () => {
      termsQuestion.value?.answer(null)
      openPassage.value = undefined
    },
  )
  return { termsQuestion, openPassage, add, changeTerms, remove, decideLink }
})
