// Selects the judgements that an evaluation or an export covers: by campaign, by split, by set, or all of them.
import type { Campaign } from '#shared/api/campaigns.ts'
import type { FinalLabel, JudgementScope } from '#shared/api/evaluate.ts'
import { Problem } from '#shared/problem.ts'
import type { Database } from '#platform/project/database.ts'
import { readSet } from '#data/catalogue/sets.ts'
import { readWork, workIds } from '#data/catalogue/works.ts'
import { listCampaignWorks, readCampaign } from './campaigns.ts'
import { resolveFinalLabels } from './final-labels.ts'
import { type Judgement, listCurrentJudgements, MAIN_ROUND, RULING_ROUND, storedRoundName } from './judgements.ts'
import { createNameResolver } from './name-resolver.ts'

export interface ScopedJudgements {
  campaign: Campaign | undefined
  works: string[]
  /** The current judgements of the main round, the rulings and the campaign's pilot (with no campaign, all pilots). */
  judgements: Judgement[]
}

/** For a campaign, includes only its own people's judgements on its own works. */
export function readScopedJudgements(db: Database, scope: JudgementScope): ScopedJudgements {
  const campaign = scope.campaign === undefined ? undefined : readCampaign(db, scope.campaign)
  const allWorks = campaign ? listCampaignWorks(db, campaign.id) : workIds(db)
  const inSet = scope.set === undefined ? undefined : new Set(readSet(db, scope.set).works)
  const works = allWorks.filter(
    (id) => (inSet?.has(id) ?? true) && (!scope.split || readWork(db, id).split === scope.split),
  )
  const included = new Set(works)
  const isInScope = ({ round, by, at }: Judgement) => {
    if (!campaign) return true
    // The adjudicator need not be on the team, so any ruling made since the campaign began counts.
    if (round === RULING_ROUND) return at >= campaign.created
    const pilotRound = storedRoundName({ ...campaign, round: 'pilot' })
    return [MAIN_ROUND, pilotRound].includes(round) && campaign.people.includes(by)
  }
  const resolveName = createNameResolver(db, campaign)
  const judgements = listCurrentJudgements(db)
    .map((judgement) => ({ ...judgement, by: resolveName(judgement.by) }))
    .filter(({ verdict, note, work }) => (verdict || note) && included.has(work))
    .filter(isInScope)
  return { campaign, works, judgements }
}

export function readFinalLabels(db: Database, scope: JudgementScope & { pilot?: boolean }): FinalLabel[] {
  const { campaign, judgements } = readScopedJudgements(db, scope)
  if (scope.pilot && !campaign) throw new Problem('A pilot belongs to a campaign. Name the campaign.', 'usage')
  const isPilot = scope.pilot ?? campaign?.round === 'pilot'
  const round = campaign && storedRoundName({ ...campaign, round: isPilot ? 'pilot' : 'main' })
  return resolveFinalLabels(judgements, round)
}
