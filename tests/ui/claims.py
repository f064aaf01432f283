"""Reads the page's sentences back, and checks each against the facts of the sample.

To cover a new sentence, add a function with `@claim`. In its pattern, # stands for a number.
"""

import re

import numpy as np
from scipy.special import expit
from ui.printed import NUMBER, agrees, agrees_with_exp, all_agree

CLAIMS = {}


def place(facts, text):
    """A value of x, without its unit."""
    assert text.endswith(facts.story.x_unit)
    return text.removesuffix(facts.story.x_unit)


def count_of(facts, noun):
    [count] = (
        count
        for outcome, count in ((facts.story.yes, facts.yes), (facts.story.no, facts.no))
        if noun in (*outcome.noun, outcome.label)
    )
    return count


def claim(pattern):
    def register(check):
        CLAIMS[check.__name__] = re.compile(pattern.replace("#", f"({NUMBER})")), check
        return check

    return register


def check_claims(text, facts):
    """Checks every known claim in `text`, and returns the names of those that it makes."""
    made = set()
    for name, (pattern, check) in CLAIMS.items():
        for match in pattern.finditer(text):
            check(facts, *match.groups())
            made.add(name)
    return made


# The Curve view


@claim(r"rises from #\D*? to #\D*?, the fitted [\w ]+ (?:goes from (.+) to (.+)|is (.+) at both)\.")
def in_chances(facts, start, end, before, after, both):
    for x, shown in ((start, before or both), (end, after or both)):
        x = float(x.replace("−", "-").removesuffix("%"))
        assert agrees(shown, expit(facts.coef @ [1, x]))


@claim(r"With only # ([\w ]+), the AUC and these rates are mostly luck")
def mostly_luck(facts, count, noun):
    assert int(count) == count_of(facts, noun) < 10


@claim("had an estimated # times the odds")
def comparison(facts, ratio):
    assert agrees_with_exp(ratio, facts.coef[1])
    assert not (facts.wald_holds_one and facts.profile_holds_one)


@claim("cannot tell whether the chance")
def cannot_tell(facts):
    assert facts.wald_holds_one
    assert facts.profile_holds_one


@claim("95% interval (?:runs from )?# to #")
def wald_interval(facts, *limits):
    assert all_agree(limits, facts.wald[1], agrees_with_exp)
    assert not facts.wald_holds_one
    assert not facts.profile_holds_one


@claim("The estimated odds ratio is #, but its 95% interval, # to #, holds 1")
def interval_holds_one(facts, *shown):
    assert all_agree(shown, [facts.coef[1], *facts.wald[1]], agrees_with_exp)
    assert facts.wald_holds_one


@claim("Wald interval, # to #, holds 1, but the more reliable profile interval does not")
def only_profile_is_clear(facts, *limits):
    assert all_agree(limits, facts.wald[1], agrees_with_exp)
    assert facts.wald_holds_one
    assert not facts.profile_holds_one


@claim("Wald interval, # to #, leaves out 1, but the more reliable profile interval holds it")
def only_wald_is_clear(facts, *limits):
    assert all_agree(limits, facts.wald[1], agrees_with_exp)
    assert not facts.wald_holds_one
    assert facts.profile_holds_one


@claim("The true odds ratio is #")
def true_ratio(facts, ratio):
    assert agrees_with_exp(ratio, facts.true[1])


@claim("The true curve is flat")
def true_flat(facts):
    assert facts.true[1] == 0


@claim(r"This sample of # \w+ holds # ([\w ]+) and # ([\w ]+)\.")
def tally(facts, n, yes, yes_noun, no, no_noun):
    assert all_agree([n, yes, no], [facts.n, count_of(facts, yes_noun), count_of(facts, no_noun)])


@claim(r"This sample holds # ([\w ]+) and no ([\w ]+), so no curve can be fitted")
def one_outcome(facts, count, seen, unseen):
    assert (count_of(facts, seen), count_of(facts, unseen)) == (facts.n, 0)
    assert agrees(count, facts.n)


@claim("The groups are separated")
def separated(facts):
    assert facts.separated


@claim(r"every ([\w ]+) lies to the right of every ([\w ]+)\.")
def sides(facts, upper, lower):
    rows = {facts.story.yes.noun.one: facts.y, facts.story.no.noun.one: ~facts.y}
    assert facts.x[rows[upper]].min() > facts.x[rows[lower]].max()


@claim("The fit meets the threshold off the plot, at ([^:]+):")
def boundary_off_plot(facts, where):
    assert agrees(place(facts, where), facts.crossing(facts.threshold))
    assert not facts.on_plot(facts.crossing(facts.threshold))


@claim("The fit never crosses the threshold")
def no_boundary(facts):
    assert facts.threshold in (0, 1)  # a fit to continuous x is never exactly flat


@claim(r"“(\w+)” is predicted for (\S+) of the")
def predicted_for(facts, call, who):
    assert call == facts.story.yes.call
    assert agrees({"none": "0", "all": str(facts.n)}.get(who, who), facts.called.sum())


@claim("the straight line stays between 0% and 100%")
def line_possible(facts):
    assert 0 <= facts.line_ends.min() <= facts.line_ends.max() <= 1


@claim("The straight line reaches #(?: and #)?, which no chance can")
def line_impossible(facts, *shown):
    impossible = [end for end in sorted(facts.line_ends) if not 0 <= end <= 1]
    assert all_agree(filter(None, shown), impossible)
    assert not {"0%", "100%"} & set(shown)


# The ROC view


@claim(
    r"At threshold #, the fit spots # of # ([\w ]+) "
    r"and wrongly says yes to # of # ([\w ]+)\."
)
def calls(facts, threshold, tp, yes, yes_noun, fp, no, no_noun):
    assert all_agree([threshold, tp, fp], [facts.threshold, facts.tp, facts.fp])
    assert all_agree([yes, no], [facts.yes, facts.no])
    assert yes_noun == facts.story.yes.noun[facts.yes != 1]
    assert no_noun == facts.story.no.noun[facts.no != 1]


@claim("ranks them rightly # of the time")
def auc_meaning(facts, share):
    assert agrees(share, facts.auc)
    assert (share == "100%") == (facts.auc > 1 - 1e-12)


# Labels on the plots, and their descriptions


@claim(r"^[↑↓] # (\w+)$")
def outcome_label(facts, count, label):
    assert agrees(count, count_of(facts, label))


@claim("^threshold #$")
def threshold_label(facts, shown):
    assert agrees(shown, facts.threshold)


@claim(r"^(?:← )?predict “\w+” (from|up to) (.+?)(?: →)?$")
def boundary_label(facts, side, where):
    boundary = facts.crossing(facts.threshold)
    assert agrees(place(facts, where), boundary)
    assert np.array_equal(facts.called, (facts.x > boundary) == (side == "from"))


@claim("^(Fitted|Firth’s) curve")
def curve_label(facts, whose):
    assert facts.separated if whose == "Firth’s" else facts.ordinary


@claim("^impossible: (over 100%|under 0%)$")
def impossible_label(facts, which):
    assert facts.line_ends.max() > 1 if which == "over 100%" else facts.line_ends.min() < 0


@claim("^(?:Hollow marks|Pale bars): wrong calls$")
def wrong_calls_key(facts):
    assert facts.fp + facts.fn > 0


@claim("(?:^AUC|with an AUC of) #")
def auc_label(facts, shown):
    assert agrees(shown, facts.auc)


@claim("the true positive rate is # and the false positive rate is #")
def rates(facts, *shown):
    assert all_agree(shown, [facts.tp / facts.yes, facts.fp / facts.no])


@claim(r"(True|Fitted|Firth’s) curve: from # on the left to # on the right")
def curve_ends(facts, whose, *shown):
    beta0, beta1 = facts.true if whose == "True" else facts.coef
    assert all_agree(shown, expit(beta0 + beta1 * np.array(facts.x_range)))
