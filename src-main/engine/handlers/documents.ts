import type { Handlers } from '#shared/api/index.ts'
import { writeTransaction } from '#platform/project/project.ts'
import { readWork } from '#data/catalogue/works.ts'
import { listDocuments, removeDocument, setTerms } from '#data/documents/documents.ts'
import { decideLinks } from '#data/documents/link-decisions.ts'
import { listDoubts, readWorkPassages, searchPassages, toPassage } from '#data/documents/passages.ts'
import { sortPaths } from '#app/documents/find-files.ts'
import { showPage } from '#app/documents/show-page.ts'
import { updateLinks } from '#app/documents/update-links.ts'
import { sortReturned } from '#app/edits/sort-returned.ts'
import { toFtsQuery } from '#app/search/find-works.ts'
import type { Jobs } from '../jobs.ts'
import type { Workspace } from '../workspace.ts'

export function documentHandlers(workspace: Workspace, jobs: Jobs) {
  async function linkedDatabase() {
    await updateLinks(workspace.project)
    return workspace.project.db
  }
  function changeEach(ids: number[], change: (id: number) => void): void {
    writeTransaction(workspace.project, () => new Set(ids).forEach((id) => change(id)))
  }
  return {
    'documents.sort': async ({ paths }) => {
      const { edited, rest } = await sortReturned(workspace.currentProject?.db, paths)
      return { ...(await sortPaths(rest)), edited }
    },
    'documents.add': (request) => jobs.start('documents', workspace.writableProject.folder, request),
    'documents.list': async () => listDocuments(await linkedDatabase()),
    'documents.setTerms': ({ ids, terms }) => changeEach(ids, (id) => setTerms(workspace.project.db, id, terms)),
    'documents.remove': ({ ids }) => changeEach(ids, (id) => removeDocument(workspace.project.db, id)),
    'documents.passages': async ({ work }) => {
      const db = await linkedDatabase()
      const passages = readWorkPassages(db, readWork(db, work).id)
      return passages.map((passage) => ({ ...toPassage(passage), about: passage.about, reason: passage.reason }))
    },
    'documents.search': async ({ query }) => searchPassages(await linkedDatabase(), toFtsQuery(query.trim())),
    'documents.doubts': async () => listDoubts(await linkedDatabase()),
    'documents.decide': (request) => decideLinks(workspace.project, request),
    'documents.page': (request) => showPage(workspace.context, request),
  } satisfies Partial<Handlers>
}
