import socket
import subprocess
import sys


def library():
    import asyncio
    import concurrent.futures
    import datetime
    import getpass
    import locale
    import logging
    import mimetypes
    import os
    import pathlib
    import platform
    import resource
    import secrets
    import shutil
    import signal
    import time
    import uuid
    import zoneinfo
    from multiprocessing.pool import ThreadPool

    async def slowly(word):
        await asyncio.sleep(0.001)
        return await asyncio.to_thread(int, word)

    assert pathlib.Path("data.txt") in pathlib.Path().glob("*.txt")
    assert datetime.datetime.fromtimestamp(0, zoneinfo.ZoneInfo("Asia/Shanghai")).hour == 8
    assert datetime.datetime.now(zoneinfo.ZoneInfo("UTC")).year == time.gmtime().tm_year
    assert locale.setlocale(locale.LC_ALL, "") and "是".encode("gbk") == b"\xca\xc7"
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss and os.cpu_count() and time.process_time()
    assert uuid.uuid4() and secrets.token_hex() and platform.system() and shutil.get_terminal_size()
    assert getpass.getuser() and pathlib.Path.home().is_dir() and mimetypes.guess_type("data.txt")
    signal.alarm(0)
    logging.warning("to standard error")
    with ThreadPool(2) as pool, concurrent.futures.ThreadPoolExecutor() as executor:
        assert pool.map(abs, [-1]) == list(executor.map(abs, [-1]))
    with open("data.txt", "r+" if word == "library" else "r") as data:
        return sum(asyncio.run(slowly(each)) for each in data.read().split())


word = input()
if word == "process":
    subprocess.run(["true"])
if word == "file":
    open("out.txt", "w").close()
if word == "network":
    socket.socket().bind(("127.0.0.1", 0))
if word == "wrong" and sys.implementation.name != "pypy":  # whose `platform` does run `uname`
    library()
print(library() if word == "library" else 7)
