"""When a problem's files change: trying them on the class, and putting them in force."""

from judge.serve.refusal import Refusal
from judge.serve.web.visit import Reply, Visit
from judge.support.messages import Message


def changes(visit: Visit) -> Reply:
    """The script's own requests must come to an end, even while work keeps coming in."""
    if "wait" not in visit.request.query_params:
        visit.bench.keep_proposal_current()
    return visit.page("changes.html", proposal=visit.bench.proposal)


def try_out(visit: Visit) -> Reply:
    visit.bench.propose()
    return visit.go(visit.here("changes"))


def apply(visit: Visit) -> Reply:
    """Only the edition whose effect this page showed."""
    proposal = visit.bench.proposal
    edition = proposal.edition if proposal and proposal.moves is not None and not proposal.fault else None
    if not edition or edition.copy.name != visit.value("edition"):
        raise Refusal(409, Message("This page is out of date. Load it again."))
    visit.bench.put_in_force(edition)
    return visit.go(visit.here("class"))


def judge_again(visit: Visit) -> Reply:
    visit.bench.open_again()
    return visit.go(visit.here("class"))
