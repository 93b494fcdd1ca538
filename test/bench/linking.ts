import { linked } from '../../src-main/features/retrieve/linked/linked.ts'
import { Shelf } from '../../src-main/features/retrieve/linked/shelf.ts'
import { openLibrary } from '../../src-main/features/wiki/library.ts'
import { data, docent, library, peer, printTable, project, rowsOf, share } from './setting.ts'

/** A library from which some articles have been taken. */
class GappedShelf extends Shelf {
  hidden = []
  titled(...titles) {
    return super.titled(...titles.filter((title) => !this.hidden.includes(title)))
  }
}

const byWork = (lines) => new Map(lines.map(({ work, articles }) => [work, articles]))

async function measure(set, shelf) {
  const folder = await project(set)
  const works = await docent('works', folder)
  const judgements = Map.groupBy(rowsOf(set, 'judgements.csv'), ({ work }) => work)
  const truth = (work, label) =>
    (judgements.get(work.id) ?? []).flatMap((row) => (row.label === label ? row.article : []))
  const runs = {
    linked: byWork(await docent('articles', folder, '--retriever', 'linked')),
    bm25: byWork(await docent('articles', folder, '--retriever', 'bm25')),
    peer: byWork(
      peer('retrieve.py', 'bm25', data(set, 'catalogue.csv'))
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ),
  }
  const having = (label, split) => works.filter((work) => truth(work, label).length && (!split || work.split === split))
  const found = (run, label, k) => (work) =>
    runs[run]
      .get(work.id)
      .slice(0, k)
      .some(({ title }) => truth(work, label).includes(title))

  const recall = Object.entries({ Correct: 1, Author: 3, Theme: 10 })
    .filter(([label]) => having(label).length)
    .map(([label, k]) => ({
      Set: set,
      Figure: `${label} R@${k}`,
      '`linked`, test': share(having(label, 'test'), found('linked', label, k)),
      '`linked`, all': share(having(label), found('linked', label, k)),
      '`bm25`, all': share(having(label), found('bm25', label, k)),
      'bm25s, all': share(having(label), found('peer', label, k)),
    }))

  const isCalled = (work) =>
    runs.linked
      .get(work.id)
      .some(({ title, relation }) => relation === 'correct' && truth(work, 'Correct').includes(title))
  const isFooled = (work) => {
    shelf.hidden = truth(work, 'Correct')
    return linked(shelf, { work, subjects: [], top: 1 }).some(({ relation }) => relation === 'correct')
  }
  const calling = (having('Correct').length ? ['test', ''] : []).map((split) => ({
    Set: `${set}, ${split || 'all'}`,
    'Own article called Correct': share(having('Correct', split), isCalled),
    'With it hidden, another called Correct': share(having('Correct', split), isFooled),
  }))
  return { recall, calling }
}

export async function linking() {
  const shelf = new GappedShelf(openLibrary(await library()))
  const results = []
  for (const set of ['linking', 'paintings', 'semart']) results.push(await measure(set, shelf))
  printTable(results.flatMap(({ recall }) => recall))
  printTable(results.flatMap(({ calling }) => calling))
}
