"""parity.py JUDGEMENTS.csv TREC_FOLDER: agreement and retrieval figures from Docent's exports, by other people's code."""
import collections, csv, itertools, json, pathlib, sys

import krippendorff, numpy, pytrec_eval
from sklearn.metrics import cohen_kappa_score

LABELS = ["Correct", "Theme", "Author", "Ambiguation", "Incorrect"]
MEASURES = {"r1": "success_1", "r5": "success_5", "r10": "success_10", "mrr": "recip_rank", "ndcg": "ndcg_cut_10"}


def agreement(path):
    said = collections.defaultdict(dict)
    for row in csv.DictReader(open(path, encoding="utf-8-sig")):
        if row["label"] in LABELS:
            said[row["by"]][row["work"], row["article"]] = LABELS.index(row["label"])
    pairs = sorted(set().union(*said.values()))
    table = [[labels.get(pair, numpy.nan) for pair in pairs] for labels in said.values()]
    kappas = {}
    for one, other in itertools.combinations(sorted(said), 2):
        common = sorted(said[one].keys() & said[other].keys())
        kappas[f"{one},{other}"] = cohen_kappa_score(*([said[who][pair] for pair in common] for who in (one, other)))
    return {"alpha": krippendorff.alpha(table, level_of_measurement="nominal"), "kappas": kappas}


def retrieval(qrels_path, run_path):
    qrels = pytrec_eval.parse_qrel(open(qrels_path))
    evaluator = pytrec_eval.RelevanceEvaluator(qrels, {"success", "recip_rank", "ndcg_cut"})
    by_work = evaluator.evaluate(pytrec_eval.parse_run(open(run_path))).values()
    return {ours: sum(work[theirs] for work in by_work) / len(qrels) for ours, theirs in MEASURES.items()}


trec = pathlib.Path(sys.argv[2])
criteria = ["correct", "theme", "author", "all"]
runs = {run.stem: [retrieval(trec / f"qrels-{name}.txt", run) for name in criteria] for run in trec.glob("runs/*.txt")}
print(json.dumps(agreement(sys.argv[1]) | {"runs": runs}))
