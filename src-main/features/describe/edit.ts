// What a person does to a text. Each is saved before it returns, in the order asked.
import type { Edit, Texts, Version } from '#shared/api/describe.ts'
import { type Part, PART_NAMES, plainText, type Sentence } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import { tidy } from '#shared/text.ts'
import type { Database } from '../../project/database.ts'
import type { Project } from '../../project/project.ts'
import { readWork } from '../catalogue/works.ts'
import { type Library, readArticle } from '../wiki/library.ts'
import { readStyle } from './house-style.ts'
import { ownWritingOn } from './own-writing.ts'
import { resource } from './resource.ts'
import { quotationsOf, wordingsOf } from './sourced/quotations.ts'
import { basisOf, currentVersions, revise } from './texts.ts'
import { type Change, versionsOf } from './versions.ts'

type Desk = { project: Project; library: Library }

/** The texts that typing has changed. A sentence that was cut, saved and pasted back is still its source's. */
export function typedVersions(
  { project: { db }, library }: Desk,
  { work, texts, articles, by }: Edit,
): Change['texts'] {
  const current = currentVersions(db, work)
  const typed = (Object.entries(texts) as [Part, string][]).filter(
    ([part, text]) => tidy(text) !== tidy(plainText(current[part].sentences)),
  )
  if (!typed.length) return {}
  const earlier = [...typed.map(([part]) => current[part]), ...versionsOf(db, work)].flatMap(
    ({ sentences }) => sentences,
  )
  const quotable: Sentence[] = [
    ...ownWritingOn(db, readWork(db, work), readStyle(db)),
    ...articles.flatMap((title) => readArticle(library, title) ?? []),
  ].flatMap((writing) => quotationsOf(writing).flatMap(wordingsOf))
  return Object.fromEntries(
    typed.map(([part, text]) => {
      return [part, { ...current[part], state: 'edited', by, sentences: resource(text, [...earlier, ...quotable], by) }]
    }),
  )
}

export function editTexts(desk: Desk, edit: Edit): Texts {
  return revise(desk.project, { work: edit.work, texts: typedVersions(desk, edit) }, 'Edit')
}

export function approve(
  project: Project,
  { work, by, seen }: { work: string; by: string; seen: Edit['texts'] },
): Texts {
  const [current, basis] = [currentVersions(project.db, work), basisOf(project.db, work, readStyle(project.db))]
  const texts = (Object.entries(seen) as [Part, string][]).map(([part, text]) => {
    const { sentences } = current[part]
    if (tidy(text) !== tidy(plainText(sentences)))
      throw new Problem(`${PART_NAMES[part]} has just changed, so nothing was approved. Read it again, then approve.`)
    return [part, { state: 'approved', sentences, basis: basis[part], by }]
  })
  return revise(project, { work, texts: Object.fromEntries(texts) as Change['texts'] }, 'Approval')
}

/** A draft that was only checked against a changed record is the same version as before. */
export function historyOf(db: Database, work: string, wanted: Part): Version[] {
  const versions = versionsOf(db, readWork(db, work).id).filter(({ part }) => part === wanted)
  const gist = (at: number) =>
    versions[at] && `${versions[at].state} ${versions[at].by} ${plainText(versions[at].sentences)}`
  return versions
    .filter((_, at) => gist(at) !== gist(at + 1))
    .map(({ id, state, by, at, sentences }) => ({ id, state, by, at, sentences }))
}

/** What comes back is the person's choice. So no draft replaces it, and it needs approving again. */
export function restore(project: Project, { work, version, by }: { work: string; version: number; by: string }): Texts {
  const old = versionsOf(project.db, work).find(({ id }) => id === version)
  if (!old) throw new Problem(`The work ${work} has no version ${version}. "docent history" lists them.`)
  return revise(project, { work, texts: { [old.part]: { ...old, state: 'edited', by } } }, 'Restoring')
}
