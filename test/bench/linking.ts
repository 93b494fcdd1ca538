import { openLibrary, readArticle } from '#data/library/library.ts'
import { profileArticle } from '#methods/article-profile/profile.ts'
import { linkRecord } from '#methods/retrieval/linker/linker.ts'
import { ProfileCache } from '#methods/retrieval/linker/profile-cache.ts'
import { recordQuery } from '#methods/retrieval/query.ts'
import { byWork, docent, library, peerRun, printTable, project, recall, share, truthOf } from './setting.ts'

/** A library from which some articles have been taken. */
class GappedShelf extends ProfileCache {
  hidden = []
  byTitle(...titles) {
    return super.byTitle(...titles.filter((title) => !this.hidden.includes(title)))
  }
  memoise(key, compute) {
    // What is known of a maker depends on what is hidden.
    return super.memoise(key.startsWith('maker ') ? `${key} without ${this.hidden}` : key, compute)
  }
}

async function measure(set, shelf) {
  const folder = await project(set)
  const works = await docent('works', folder)
  const truth = truthOf(set)
  const tested = works.filter(({ split }) => split === 'test')
  const ours = byWork(await docent('articles', folder, '--retriever', 'linked', '--top', '20'))
  const bm25 = byWork(await docent('articles', folder, '--retriever', 'bm25'))
  const theirs = peerRun('bm25', set).run

  const recalls = Object.entries({ Correct: 1, Author: 3, Theme: 10 })
    .filter(([label]) => works.some((work) => truth(work, label).length))
    .map(([label, k]) => ({
      Set: set,
      Figure: `${label} R@${k}`,
      '`linked`, test': recall(ours, tested, truth, label, k),
      '`linked`, all': recall(ours, works, truth, label, k),
      '`bm25`, all': recall(bm25, works, truth, label, k),
      'bm25s, all': recall(theirs, works, truth, label, k),
    }))

  const having = (label) => tested.filter((work) => truth(work, label).length)
  const listed = (label) =>
    tested.flatMap((work) => ours.get(work.id).filter(({ title }) => truth(work, label).includes(title)))
  const isCalled = (label) => (work) =>
    ours
      .get(work.id)
      .some(({ title, relation }) => relation === label.toLowerCase() && truth(work, label).includes(title))
  const calledInstead = (label) => (work) => {
    shelf.hidden = truth(work, label)
    return linkRecord(shelf, { ...recordQuery(work), top: 2 }).find(({ relation }) => relation === label.toLowerCase())
  }
  // The library has two articles on a few painters, under two spellings.
  const lifeOf = (title) => String(profileArticle(readArticle(shelf.library, title)).years)
  const getsStranger = (work) => {
    const other = calledInstead('Author')(work)
    return other && !truth(work, 'Author').some((title) => lifeOf(title) && lifeOf(title) === lifeOf(other.title))
  }
  const calls = {
    'Own article called Correct': share(having('Correct'), isCalled('Correct')),
    'With it hidden, another called Correct': share(having('Correct'), calledInstead('Correct')),
    'Maker’s article called Author': share(having('Author'), isCalled('Author')),
    'With it hidden, another called Author': share(having('Author'), calledInstead('Author')),
    'The same, leaving out a second article with the same life dates': share(having('Author'), getsStranger),
    'Namesakes in the top 20 called Ambiguation': share(
      listed('Ambiguation'),
      ({ relation }) => relation === 'ambiguation',
    ),
  }
  return { set, recalls, calls }
}

export async function linking() {
  const shelf = new GappedShelf(openLibrary(await library()))
  const results = []
  for (const set of ['linking', 'paintings', 'semart']) results.push(await measure(set, shelf))
  printTable(results.flatMap(({ recalls }) => recalls))
  printTable(
    Object.keys(results[0].calls).map((name) => ({
      'On `test`': name,
      ...Object.fromEntries(results.map(({ set, calls }) => [set, calls[name]])),
    })),
  )
}
