import { data, docent, printTable, project, rowsOf, share } from './setting.ts'

const identified = async (set, rows, folder) => {
  const found = await docent('identify', ...rows.map(({ image }) => data(set, image)), '--project', folder)
  return rows.map((row, at) => ({ ...row, matches: found[at].works.map(({ id }) => id) }))
}

export async function identify() {
  const references = await project('photos', { table: 'references.csv', analysed: true })
  const photographs = await identified('photos', rowsOf('photos/queries.csv'), references)
  const isRight = (photograph, id) => photograph.reference_ids.split('|').includes(id)

  const copyOf = new Map(rowsOf('paintings/sources.csv').map(({ id, work }) => [id, work]))
  const copies = Map.groupBy(copyOf.keys(), (id) => copyOf.get(id))
  const tested = rowsOf('paintings/catalogue.csv').filter(({ split }) => split === 'test')
  const pictures = await identified('paintings', tested, await project('paintings', { analysed: true }))
  const others = ({ id, matches }, isCopy) =>
    matches.some((match) => match !== id && (copyOf.get(match) === copyOf.get(id)) === isCopy)

  printTable([
    {
      Query: 'A collection’s picture, with another picture of the work',
      Matched: share(
        pictures.filter(({ id }) => copies.get(copyOf.get(id)).length > 1),
        (picture) => others(picture, true),
      ),
      'Wrong match': share(pictures, (picture) => others(picture, false)),
    },
    {
      Query: 'A photograph of a gallery wall',
      Matched: share(
        photographs.filter((photograph) => photograph.reference_ids),
        (photograph) => isRight(photograph, photograph.matches[0]),
      ),
      'Wrong match': share(photographs, (photograph) => photograph.matches.some((id) => !isRight(photograph, id))),
    },
  ])
}
