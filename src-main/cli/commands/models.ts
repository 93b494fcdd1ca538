import { resolve } from 'node:path'
import { describeConversion } from '#shared/api/models.ts'
import { formatFileSize } from '#shared/text.ts'
import { CliCommand, type CommandSession } from '../session.ts'

async function printModels({ ask, print }: CommandSession): Promise<void> {
  for (const model of await ask('models.list')) {
    const stateIfInstalled = model.active ? 'in use' : 'installed'
    const state = model.installed ? stateIfInstalled : 'not downloaded'
    print(
      model,
      [model.name, formatFileSize(model.installed ? model.bytes : model.downloadBytes), model.licence, state].join(
        '\t',
      ),
    )
  }
}

export const modelsCommand = new CliCommand('models').description('keep the models')

modelsCommand.command('list').description('list the models, with their size and licence').sessionAction(printModels)

modelsCommand
  .command('download')
  .description('download the named models, or all that are missing except the optional SmolLM3-3B and iconclass')
  .argument('[names...]')
  .sessionAction(async (session, names: string[]) => {
    for (const model of await session.ask('models.list'))
      if (names.includes(model.name) && !model.installed && describeConversion(model))
        session.printNotice(`Downloading ${formatFileSize(model.downloadBytes)}. ${describeConversion(model)}`)
    await session.waitForJob(session.ask('models.download', { names }))
    await printModels(session)
  })

modelsCommand
  .command('add')
  .description('take a language model from a GGUF file, or another model or Iconclass from a folder, and use it')
  .argument(
    '<path>',
    'a GGUF file, or a folder with the publisher’s config.json, model.safetensors and tokenizer.json, or with Iconclass’s txt/en',
  )
  .sessionAction(async (session, path: string) => {
    await session.waitForJob(session.ask('models.add', { folder: resolve(path) }))
    await printModels(session)
  })

modelsCommand
  .command('use')
  .description('switch to another model')
  .argument('<name>')
  .sessionAction(async (session, name: string) => {
    await session.ask('models.use', { name })
    await printModels(session)
  })

modelsCommand
  .command('device')
  .description('try the devices, and say which one runs the models and why')
  .sessionAction(async ({ ask, print }) => {
    const choice = await ask('models.device')
    print(choice, `${choice.label}. ${choice.reason}`)
  })
