from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.support.cache import Cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path))
    return tmp_path / "entries"


def test_it_keeps_to_its_size_by_dropping_what_was_used_longest_ago(folder):
    cache = Cache(size_limit=10_000)
    cache.put("favourite", bytes(900))
    for number in range(40):
        cache.put(str(number), bytes(900))
        assert cache.get("favourite", bytes)
    cache.trim()
    assert 5000 < sum(path.stat().st_size for path in folder.iterdir()) <= 10_000
    assert cache.get("0", bytes) is None


def test_an_entry_under_another_name_is_not_believed(folder):
    Cache().put("one", 1)
    (folder / "one").rename(folder / "two")
    assert Cache().get("two", int) is None


def test_concurrent_users_never_see_half_an_entry():
    def use(number):
        cache = Cache(size_limit=300_000)
        cache.put(str(number % 5), bytes([number % 5]) * 100_000)
        return cache.get(str(number % 3), bytes) in (None, bytes([number % 3]) * 100_000)

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(use, range(300)))
