// Entry point of the command line. `docent NAME` is defined in `commands/NAME.ts`.
import { CommanderError } from 'commander'
import { Problem } from '#shared/problem.ts'
import packageJson from '../../package.json' with { type: 'json' }
import { adjudicateCommand } from './commands/adjudicate.ts'
import { analyseCommand } from './commands/analyse.ts'
import { approveCommand } from './commands/approve.ts'
import { articlesCommand } from './commands/articles.ts'
import { auditCommand } from './commands/audit.ts'
import { backupCommand } from './commands/backup.ts'
import { campaignCommand } from './commands/campaign.ts'
import { checkCommand } from './commands/check.ts'
import { commentsCommand } from './commands/comments.ts'
import { cropCommand } from './commands/crop.ts'
import { demoCommand } from './commands/demo.ts'
import { describeCommand } from './commands/describe.ts'
import { doctorCommand } from './commands/doctor.ts'
import { documentsCommand } from './commands/documents.ts'
import { duplicatesCommand } from './commands/duplicates.ts'
import { editCommand } from './commands/edit.ts'
import { evaluateCommand } from './commands/evaluate.ts'
import { factsCommand } from './commands/facts.ts'
import { exportCommand } from './commands/export.ts'
import { historyCommand } from './commands/history.ts'
import { identifyCommand } from './commands/identify.ts'
import { importCommand } from './commands/import.ts'
import { initCommand } from './commands/init.ts'
import { judgeCommand } from './commands/judge.ts'
import { judgementsCommand } from './commands/judgements.ts'
import { logCommand } from './commands/log.ts'
import { lookupCommand } from './commands/lookup.ts'
import { makersCommand } from './commands/makers.ts'
import { mergeCommand } from './commands/merge.ts'
import { modelsCommand } from './commands/models.ts'
import { noteCommand } from './commands/note.ts'
import { offlineCommand } from './commands/offline.ts'
import { packCommand } from './commands/pack.ts'
import { pairsCommand } from './commands/pairs.ts'
import { pictureCommand } from './commands/picture.ts'
import { recordCommand } from './commands/record.ts'
import { relinkCommand } from './commands/relink.ts'
import { removeCommand } from './commands/remove.ts'
import { reproduceCommand } from './commands/reproduce.ts'
import { restoreCommand } from './commands/restore.ts'
import { reviewCommand } from './commands/review.ts'
import { rewriteCommand } from './commands/rewrite.ts'
import { runsCommand } from './commands/runs.ts'
import { setsCommand } from './commands/sets.ts'
import { settingsCommand } from './commands/settings.ts'
import { styleCommand } from './commands/style.ts'
import { subjectCommand } from './commands/subject.ts'
import { thingsCommand } from './commands/things.ts'
import { suggestionsCommand } from './commands/suggestions.ts'
import { trainCommand } from './commands/train.ts'
import { trainedCommand } from './commands/trained.ts'
import { undoCommand } from './commands/undo.ts'
import { wikiCommand } from './commands/wiki.ts'
import { wordingsCommand } from './commands/wordings.ts'
import { worksCommand } from './commands/works.ts'
import { CliCommand } from './session.ts'

const program = new CliCommand('docent')
  .description(packageJson.description)
  .version(packageJson.version)
  .option('--json', 'print one JSON object a line')
  .option('--download', 'fetch missing models without asking')

/** In the order of --help. */
const COMMANDS = [
  demoCommand,
  initCommand,
  importCommand,
  worksCommand,
  setsCommand,
  recordCommand,
  wordingsCommand,
  removeCommand,
  mergeCommand,
  pictureCommand,
  cropCommand,
  analyseCommand,
  duplicatesCommand,
  articlesCommand,
  makersCommand,
  undoCommand,
  describeCommand,
  factsCommand,
  documentsCommand,
  subjectCommand,
  thingsCommand,
  editCommand,
  rewriteCommand,
  historyCommand,
  reviewCommand,
  commentsCommand,
  auditCommand,
  approveCommand,
  noteCommand,
  styleCommand,
  campaignCommand,
  pairsCommand,
  judgeCommand,
  judgementsCommand,
  packCommand,
  adjudicateCommand,
  runsCommand,
  evaluateCommand,
  exportCommand,
  reproduceCommand,
  trainCommand,
  trainedCommand,
  suggestionsCommand,
  identifyCommand,
  lookupCommand,
  wikiCommand,
  modelsCommand,
  offlineCommand,
  settingsCommand,
  doctorCommand,
  relinkCommand,
  backupCommand,
  restoreCommand,
  checkCommand,
  logCommand,
]
for (const command of COMMANDS) program.addCommand(command)

// EPIPE is no failure: the next program in a pipe has stopped reading, as in `docent works PROJECT | head`.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1))

try {
  await program.parseAsync()
} catch (error) {
  // The exit code is 2 for a mistake of usage, and 1 for any other failure.
  if (error instanceof CommanderError) process.exitCode = error.exitCode ? 2 : 0
  else {
    console.error(error instanceof Problem ? error.message : error)
    process.exitCode = error instanceof Problem && error.code === 'usage' ? 2 : 1
  }
}
