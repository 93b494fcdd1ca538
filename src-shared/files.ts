export const PICTURE_EXTENSIONS = ['jpg', 'jpeg', 'png', 'webp', 'tif', 'tiff', 'ptif', 'avif', 'heic', 'heif', 'gif']
export const TABLE_EXTENSIONS = ['csv', 'tsv', 'txt']
export const CATALOGUE_EXTENSIONS = [...TABLE_EXTENSIONS, 'xlsx', 'json', 'jsonl', 'ndjson', 'xml', 'xmp']
export const DOCUMENT_EXTENSIONS = ['pdf', 'docx', 'doc', 'html', 'htm', 'xhtml', 'md', 'markdown', 'txt']
export const PACK_EXTENSION = 'docent-pack'
export const ANSWERS_EXTENSION = 'docent-answers'
export const MODEL_EXTENSION = 'docent-model'
export const BUNDLE_EXTENSION = 'docent-offline'
/** Files that articles can be imported from. `zimaa` is the first part of a split ZIM archive. */
export const ARTICLE_EXTENSIONS = ['zim', 'zimaa', 'bz2', 'parquet', 'jsonl', 'ndjson', 'gz']

/** These still count as pictures, so that the user is told why they were skipped. */
const UNDECODABLE_PICTURE_EXTENSIONS = [
  'bmp',
  'jp2',
  'jxl',
  'psd',
  'psb',
  'dng',
  'cr2',
  'cr3',
  'nef',
  'arw',
  'raf',
  'iiq',
]

export function extensionOf(path: string): string {
  return /\.([^./\\]+)[/\\]?$/.exec(path)?.[1]?.toLowerCase() ?? ''
}

export function fileName(path: string): string {
  return path.split(/[/\\]/).findLast(Boolean) ?? path
}

/** Turns arbitrary text into a file name that is safe on any system. */
export function toFileName(text: string): string {
  return (
    text
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 60) || 'unnamed'
  )
}

export function isPictureFile(path: string): boolean {
  return [...PICTURE_EXTENSIONS, ...UNDECODABLE_PICTURE_EXTENSIONS].includes(extensionOf(path))
}
