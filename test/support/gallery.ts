// Pictures with detail enough for keypoints, and photographs of them on a wall.
import sharp from 'sharp'
import { ARTICLES, toJsonLines } from './collection.ts'
import { emptyProject } from './engine.ts'
import { seeded, writeTinyDino, writeTinySiglip } from './tiny-model.ts'
import { HTML_PAGES } from './wiki-pages.ts'
import { wikiZim } from './zim.ts'

const WIDTH = 400
const HEIGHT = 300
const WALL = { width: 1000, height: 600 }

function shapesOf(seed) {
  const random = seeded(seed * 7919)
  const colour = () => `hsl(${Math.round(70 * seed + 50 * random())},60%,${Math.round(10 + 80 * random())}%)`
  const triangles = Array.from({ length: 260 }, () => {
    const x = WIDTH * random()
    const y = HEIGHT * random()
    const corners = [0, 1, 2].map(() => `${x + 90 * (random() - 0.5)},${y + 90 * (random() - 0.5)}`)
    return `<polygon points="${corners.join(' ')}" fill="${colour()}"/>`
  })
  return `<svg width="${WIDTH}" height="${HEIGHT}"><rect width="100%" height="100%" fill="${colour()}"/>${triangles.join('')}</svg>`
}

const drawn = ({ width, height }, content) =>
  sharp(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`))

export const canvas = (seed) => drawn({ width: WIDTH, height: HEIGHT }, shapesOf(seed))

/** Each hanging is a canvas's seed and an SVG transform. All have the same frame. */
export function photograph(...hangings) {
  const frame = `<rect x="-22" y="-22" width="${WIDTH + 44}" height="${HEIGHT + 44}" fill="#5a4210"/>`
  const hung = hangings.map(([seed, transform]) => `<g transform="${transform}">${frame}${shapesOf(seed)}</g>`)
  return drawn(WALL, `<rect width="100%" height="100%" fill="#ddd8cc"/>${hung.join('')}`)
    .blur(0.6)
    .linear(0.8, 10)
    .jpeg()
    .toBuffer()
}

/** G1 is on the left, at an angle. G2 is on the right, on its side. */
export const TWO_WORKS = [
  [1, 'matrix(0.8 0.1 0 0.9 70 130)'],
  [2, 'matrix(0 0.8 -0.8 0 900 140)'],
]

export async function galleryProject({ spotter = true, isSure = false } = {}) {
  const engine = await emptyProject()
  const { folder, run } = engine
  const records = ['G1,The Birth of Venus,Sandro Botticelli', 'G2,Lilies,Claude Monet', 'G3,Supper,Jan Nobody']
  for (const seed of [1, 2, 3]) folder.write(`G${seed}.jpg`, await canvas(seed).jpeg().toBuffer())
  const table = ['id,title,artist,image', ...records.map((record) => `${record},${record.slice(0, 2)}.jpg`)]
  await run('import.start', { paths: [folder.write('catalogue.csv', table.join('\n'))] })
  await run('library.add', { paths: [folder.write('articles.jsonl', toJsonLines(ARTICLES))] })
  // A sure model finds that some name fits any picture, and fits it far better than the next.
  await run('models.add', { folder: writeTinySiglip(folder.path('tiny'), 1, ...(isSure ? [7, 1000] : [])) })
  if (spotter) await run('models.add', { folder: writeTinyDino(folder.path('dino')) })
  await run('analyse.start', {})
  return engine
}

/** The invented wiki as a ZIM file. "The Red Sail" is led by canvas 1, its painter by 2 and a town by 3. */
export async function illustratedZim() {
  const seeds = { 'The Red Sail': 1, 'Ada Verel': 2, Ostrand: 3 }
  const illustrated = async (page) => ({
    ...page,
    picture: seeds[page.title] && (await canvas(seeds[page.title]).jpeg().toBuffer()),
  })
  return wikiZim(await Promise.all(HTML_PAGES.map(illustrated)))
}
