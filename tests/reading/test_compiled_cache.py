import importlib.util
import sys

import pytest

pytest.importorskip("numba")
from numba.core.caching import IndexDataCacheFile

from viewer.reading.compiled import jit


@pytest.fixture
def hits(tmp_path, monkeypatch):
    """Calls a function as a new process would, and returns how often it came from the cache."""
    source = tmp_path / "sums.py"
    source.write_text("from viewer.reading.compiled.jit import entry\n@entry\ndef twice(n):\n    return 2 * n\n")
    (tmp_path / "rules.py").write_text("# as released")
    monkeypatch.setattr(jit, "__file__", str(tmp_path / "jit.py"))

    def call():
        jit._sources_digest.cache_clear()
        spec = importlib.util.spec_from_file_location("sums", source)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "sums", module)
        spec.loader.exec_module(module)
        twice = module.twice
        assert twice(21) == 42
        return twice.stats.cache_hits.total()

    yield call
    jit._sources_digest.cache_clear()


def test_a_change_in_another_file_outdates_the_cache(hits, tmp_path):
    assert (hits(), hits()) == (0, 1)
    (tmp_path / "rules.py").write_text("# upgraded")
    assert (hits(), hits()) == (0, 1)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_an_empty_cache_file_is_made_anew(hits, tmp_path, suffix):
    hits()
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(b"")
    assert (hits(), hits()) == (0, 1)


def test_a_cache_that_cannot_be_saved_neither_ends_the_job_nor_revives_old_code(hits, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    hits()
    (tmp_path / "rules.py").write_text("# upgraded")
    monkeypatch.setattr(IndexDataCacheFile, "_save_data", fail)
    assert (hits(), hits()) == (0, 0)
