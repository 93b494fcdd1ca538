// Makes the deb from the unpacked program, with Debian's own dpkg-deb.
import { execFileSync } from 'node:child_process'
import { chmodSync, cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import sharp from 'sharp'
import packageJson from '../../package.json' with { type: 'json' }
import { ROOT, TOOLS } from '../processes.mjs'

/** What Electron loads. Where Debian 13 and Ubuntu 24.04 renamed a package, the new one provides the old name. */
const DEPENDS = 'libgtk-3-0, libnss3, libasound2t64 | libasound2, libgbm1, libxss1, libxtst6, xdg-utils'
const ARCHITECTURES = { x64: 'amd64', arm64: 'arm64' }

const fields = (separator, values) =>
  Object.entries(values)
    .map(([name, value]) => `${name}${separator}${value}\n`)
    .join('')

export async function makeDeb(unpacked, icon) {
  const { version, description } = packageJson
  const architecture = ARCHITECTURES[process.arch]
  const tree = join(TOOLS, 'deb')
  function pathTo(name) {
    mkdirSync(dirname(join(tree, name)), { recursive: true })
    return join(tree, name)
  }
  rmSync(tree, { recursive: true, force: true })
  cpSync(unpacked, pathTo('opt/Docent'), { recursive: true, verbatimSymlinks: true })
  cpSync(join(ROOT, 'LICENSE'), pathTo('usr/share/doc/docent/copyright'))
  symlinkSync('/opt/Docent/resources/bin/docent', pathTo('usr/bin/docent'))
  await sharp(icon).resize(512).toFile(pathTo('usr/share/icons/hicolor/512x512/apps/docent.png'))
  const launcher = { Type: 'Application', Name: 'Docent', Comment: description, Icon: 'docent', Categories: 'Office;' }
  writeFileSync(
    pathTo('usr/share/applications/docent.desktop'),
    `[Desktop Entry]\n${fields('=', { ...launcher, Exec: '/opt/Docent/docent-window %f', StartupWMClass: 'Docent' })}`,
  )
  const [kilobytes] = execFileSync('du', ['-sk', tree], { encoding: 'utf8' }).split('\t')
  writeFileSync(
    pathTo('DEBIAN/control'),
    fields(': ', {
      Package: 'docent',
      Version: version,
      Architecture: architecture,
      Maintainer: 'The Docent contributors',
      'Installed-Size': kilobytes,
      Depends: DEPENDS,
      Section: 'misc',
      Priority: 'optional',
      Description: description,
    }),
  )
  execFileSync('chmod', ['-R', 'u+w,go=u-w', tree])
  // Where the kernel gives users no namespaces, as on Ubuntu 24.04, Chromium's sandbox needs this helper to be setuid.
  chmodSync(join(tree, 'opt/Docent/chrome-sandbox'), 0o4755)
  const file = join(ROOT, 'dist', `Docent-${version}-linux-${architecture}.deb`)
  execFileSync('dpkg-deb', ['--root-owner-group', '-Zzstd', '-z9', '--build', tree, file], { stdio: 'inherit' })
  rmSync(tree, { recursive: true })
}
