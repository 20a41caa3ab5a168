"""The teacher's page of accounts."""

from judge.serve.web.paging import Paged, searched
from judge.serve.web.visit import Reply, Visit


def listing(visit: Visit) -> Reply:
    everyone = visit.site.accounts.people()
    present = [each for each in everyone if not each.is_dropped]
    return visit.page(
        "people.html",
        paged=Paged(visit, searched(visit, everyone)),
        without=sum(not each.has_password for each in present),
        unused=sum(each.has_password and not each.has_signed_in for each in present),
    )


def slips(visit: Visit) -> Reply:
    """A password is shown this once. Only its hash is kept."""
    accounts = visit.site.accounts
    if name := visit.value("id"):
        people = [accounts.person(name)]
    else:
        people = [each for each in accounts.people() if not (each.is_dropped or each.has_signed_in)]
        people = [each for each in people if visit.value("unused") or not each.has_password]
    return visit.page("slips.html", slips=list(map(accounts.new_password, people)))


def add(visit: Visit) -> Reply:
    name = visit.value("id").strip()
    with visit.beside("id"):
        visit.site.accounts.add(
            name, visit.value("name").strip(), "staff" if visit.value("staff") else "student"
        )
    visit.site.share_late_joiners()
    return visit.go(visit.link("people", find=name))


def drop(visit: Visit) -> Reply:
    """Their work stays in the record, and is excused."""
    person, is_dropped = visit.site.accounts.person(visit.value("id")), not visit.value("undo")
    visit.site.accounts.set_dropped(person.id, is_dropped)
    visit.site.excuse_if_dropped(person._replace(is_dropped=is_dropped), visit.user.author)
    return visit.go(visit.link("people", find=person.id))
