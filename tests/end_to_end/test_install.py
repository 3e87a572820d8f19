import subprocess

from programs import BUILD, SAMPLE, TRACEBACK


def test_installed_programs_do_the_main_job_from_another_folder(fresh):
    prefix = fresh.folder / "prefix"
    subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix], check=True, capture_output=True)
    del fresh.env["PRIORFIX_DB"]
    fresh.run(prefix / "bin" / "priorfix-index", "add", SAMPLE)
    assert "Accepted answer" in fresh.run(prefix / "bin" / "priorfix", TRACEBACK).stdout
    assert (fresh.folder / ".local/share/priorfix/XAPIANDB").exists()
    assert (prefix / "share/priorfix/schemas/match.schema.json").exists()
