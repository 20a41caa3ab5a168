# One row for each language; docs/languages.md describes the keys. A user's own file is laid over this one.

c: &gcc
  name: C
  suffixes: [.c]
  companions: [.h]
  main: true
  tools: [gcc]
  probe: [-v]
  locate: '^COLLECT_GCC=(?P<tool>.+)'
  version: '^(gcc version \S+|.*clang version \S+)'
  install: sudo apt install gcc
  reads: [/usr/include, '{home}/include', '{home}/*-linux-gnu']
  preprocessed: true
  # What Visual Studio's templates include, for a project that does not bring its own.
  stand_ins:
    sdkddkver.h: ''
    targetver.h: ''
    pch.h: ''
    tchar.h: |
      #ifndef _tmain
      #define _tmain main
      #define _T(text) text
      #define _TEXT(text) text
      #define _tprintf printf
      #define _tscanf scanf
      typedef char _TCHAR, TCHAR;
      #endif
    stdafx.h: |
      #include <stdio.h>
      #include "tchar.h"
  standards: {c17: -std=gnu17, c17-gnu-inline: -std=gnu17 -fgnu89-inline, c23: -std=gnu2x, c89: -std=gnu89}
  other_standards: {c99: -std=c99, c17-common: -std=gnu17 -fcommon}
  # The GNU dialects take names such as getline and unix for themselves.
  tried_after:
    c99: 'error: .*(?:conflicting types for|before numeric constant|redeclared as different kind)'
    c17-common: multiple definition
  # Only Windows knows "Russian" or "chs". The sandbox's own locale is UTF-8, as the tests are.
  rewrite: {'\b(setlocale ?\( ?LC_(?:ALL|CTYPE) ?, ?)"(?!C"|POSIX")[^"\n]{1,80}"': '\1""'}
  # On ARM, char is otherwise unsigned, and `char c; while ((c = getchar()) != EOF)` never ends.
  compile: ['{tool}', '{standard}', -O2, -DONLINE_JUDGE, -fsigned-char,
            -pipe, -fmax-errors=10, -Wreturn-type,
            -Wuninitialized, -Wmaybe-uninitialized, -Wno-error=maybe-uninitialized,
            -Wformat, -Wno-format-overflow, -Wno-format-truncation,
            -Wno-error=implicit-function-declaration, -Wno-error=implicit-int, -Wno-error=int-conversion,
            -Wno-error=incompatible-pointer-types, -pthread, -c, -o, program, -x, c, '{sources}']
  link: ['{tool}', '{faster}', -o, program, '{objects}', -lm, -pthread]
  relay_signals: [-pass-exit-codes, -wrapper, '/bin/sh,-c,"$0" "$@"; exit $?']
  faster:
    - [-static, -s, -fuse-ld=gold, '-Wl,--build-id=none']
    - [-static, -s, -fuse-ld=mold, '-Wl,--no-fork,--no-threads,--build-id=none']
    - [-static, -s]
  faster_test: |
    #include <features.h>
    #if !__GLIBC_PREREQ(2, 34)
    #error Threads break in a static program before glibc 2.34.
    #endif
    int main(void) { return 0; }
  # What a static library does just as a shared one does. Not here: locales, iconv, dlopen, users and hosts.
  faster_calls: |
    (?x) _Z(?! .*St6localeC.*PKc | .*_byname ) \w+
    | __(?: cxa_\w+ | gxx_personality_v0 | dso_handle | dynamic_cast | libc_single_threaded | stack_chk_\w+
          | errno_location | ctype_\w+ | assert_fail | aarch64_\w+ | [a-z]+[sdtx][ifc][23] | uflow | overflow )
    | _Unwind_Resume | _GLOBAL_OFFSET_TABLE_ | std(?:in|out|err)
    | (?:__isoc\d\d_|__)? (?: v?(?:d|f|s|sn)?(?:printf|scanf) | f?(?:get|put)[cs] | (?:get|put)char | ungetc
        | f(?:open|reopen|close|read|write|flush|eof|error|seek|tell) | rewind | getline | setv?buf | perror
        | read | write | mem(?:cpy|move|set|cmp|chr) | stpcpy | strto(?:u?ll?|l?d|f|k) | ato(?:i|ll?|f)
        | str(?:n?(?:cpy|cat|cmp|casecmp|len|dup)|r?chr|str|c?spn|pbrk)
        | (?:m|c|re)alloc | free | qsort | bsearch | l{0,2}abs | s?rand | exit | abort | atexit | system
        | time | clock | difftime | gettimeofday | to(?:lower|upper)
        | is(?:alnum|alpha|blank|cntrl|x?digit|graph|lower|print|punct|space|upper)
        | (?: a?(?:sin|cos|tan)h? | atan2 | sincos | exp2? | log(?:2|10)? | pow | sqrt | cbrt | hypot | fabs
            | floor | ceil | l{0,2}round | trunc | fmod | fm(?:in|ax) | modf | frexp | ldexp )[fl]?
      ) (?:_unlocked)? (?:_chk)?
  run: [./program]
  out_of_memory: 'std::bad_alloc'
  crashes:
    - {stderr: "terminate called after throwing an instance of 'std::(?:__cxx11::)?basic_string<", say: 'uncaught exception std::string'}
    - {stderr: "terminate called after throwing an instance of '(.+)'\\n +what\\(\\): +(.*)", say: 'uncaught exception \1: \2'}
    - {stderr: "terminate called after throwing an instance of '(.+)'", say: 'uncaught exception \1'}
    - {stderr: "^[^:\\n]*: [^:\\n]*:(\\d+): .*: Assertion .(.*). failed", say: 'assertion failed on line \1: \2'}
    - {stderr: 'stack smashing detected|buffer overflow detected', say: 'an array was written past its end'}
  compile_error: '^(?P<file>[^:\n]+):(?P<line>\d{1,9}):(?P<column>\d{1,9}): (?:fatal )?error: (?P<text>.*)'
  # Only checks for what can crash a program, so that a harmless overflow is not blamed.
  # With DWARF 5, addr2line 2.40 gives an included file's lines to the file that includes it.
  debug:
    flags: [-O0, -gdwarf-4, -g1, -w, -no-pie, -fgnu89-inline, -D_GLIBCXX_DEBUG, -isystem, judge-debug,
            '-fsanitize=address,bounds,null,integer-divide-by-zero,return', -fno-sanitize-recover=all,
            -fno-sanitize-undefined-trap-on-error, -fno-sanitize-address-use-after-scope]
    newer_flags: [-ftrivial-auto-var-init=pattern]
    # These checks of the library read a whole container at each call, and a large test would never finish.
    compile_files:
      judge-debug/debug/macros.h: |
        #include_next <debug/macros.h>
        #define __glibcxx_check_heap(...)
        #define __glibcxx_check_heap_pred(...)
        #define __glibcxx_check_partitioned_lower(...)
        #define __glibcxx_check_partitioned_upper(...)
        #define __glibcxx_check_partitioned_lower_pred(...)
        #define __glibcxx_check_partitioned_upper_pred(...)
    env:
      ASAN_OPTIONS: >-
        symbolize=0 stack_trace_format=@%p print_legend=0 handle_abort=1 handle_sigill=1 detect_leaks=0
        alloc_dealloc_mismatch=0 new_delete_type_mismatch=0 detect_odr_violation=0 strict_memcmp=0
        detect_stack_use_after_return=0 malloc_context_size=16 quarantine_size_mb=16 disable_coredump=0
        allocator_may_return_null=1 max_allocation_size_mb=16384 abort_on_error=1
      UBSAN_OPTIONS: symbolize=0 stack_trace_format=@%p print_stacktrace=1 abort_on_error=1
    reads: [/proc/self/maps, /proc/self/environ, /proc/self/cmdline]
    shadow_gb: 22528
  unset_warning: '^(?P<file>[^:\n]+):(?P<line>\d{1,9}):\d+: warning: .(?P<name>[^\n]{1,80}). (?:is|may be) used uninitialized'
  inert: '//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|#[ \t]*if[\s\S]*?(?:#[ \t]*endif|\Z)'
  hints:
    - source: '\bvoid\s+main\s*\('
      say: 'main is declared void: declare it `int main` and end it with `return 0;`'
      verdicts: [RE, CE]
    - compiler: ':(\d+):\d+: warning: (?:no return statement in function|control reaches end of non-void)'
      say: 'the function that ends on line \1 lacks a `return`, which may seem to work at home but fails when optimised'
    - compiler: ':(\d+):\d+: warning: iteration \d+\w* invokes undefined behavior'
      say: 'the loop at line \1 goes past the end of an array or overflows, which may seem to work at home but fails when optimised'
      verdicts: [WA, TLE, MLE, OLE, RE]
    - compiler: ':(\d+):\d+: warning: format .(%\w{0,9}[cdefgiux]). expects argument of type .[\w ]+\*., but argument \d+ has type .[a-z ]+. \[.*\n.*scanf'
      say: 'on line \1, scanf needs an address for \2 and is given a value; put `&` before the variable'
      verdicts: [WA, TLE, MLE, OLE, RE]
    - compiler: ':(\d+):\d+: warning: format .%s. expects argument of type .char ?\*., but argument \d+ has type .[a-z ]+. \[.*\n.*printf'
      say: 'on line \1, %s needs a string and is given a number or a single character'
      verdicts: [WA, RE]
    - compiler: ':(\d+):\d+: warning: .(\w{1,80}). is used uninitialized(?!.*\n.*scanf)'
      say: 'line \1 uses \2 before it has a value, which may seem to work at home but fails when optimised'
      verdicts: [WA, TLE, MLE, OLE, RE]
    - compiler: ':(\d+):\d+: warning: .{0,120}\[-Wreturn-local-addr\]'
      say: 'line \1 returns the address of a local variable, which is gone once its function has returned'
      verdicts: [WA, TLE, MLE, OLE, RE]
    - compiler: 'File size limit exceeded|File too large'
      say: 'the compiled program is larger than the limit of 256 MB'
      verdicts: [CE]
    - source: '(?:\bf(?:re)?open|\b(?:i|(o))fstream\s+\w+)\s*\(\s*"(?P<file>[^"\n]{1,200})"\s*(?P<writes>(?(1)|,\s*"[wa]\S{0,3}"\s*))?[,)]'
      say: 'the program opens the file \g<file>, which is not there when it is judged'
      verdicts: [WA, RE, TLE, MLE, OLE]
    - source: '\b(?<!\.)system\((?!\s*["''](?i:pause|cls|clear|color|title|chcp|mode)\b)'
      say: 'the program calls system() to start another process, which the judge does not allow'
      verdicts: [WA, RE]
    - compiler: '(?i)fatal error: ((?:windows|conio|io|direct|dos|process|graphics|crtdbg|winsock2?)\.h):'
      say: '\1 exists only on Windows: remove that #include and what it was needed for'
    - compiler: '\b(scanf_s|gets_s|printf_s|strcpy_s|strcat_s|sprintf_s|__int64|itoa|strrev|getch)\b'
      say: '\1 exists only on Windows: use standard C or C++ in its place'
      verdicts: [CE]
    - source: '^[^"\n]*[！-～　-】\u00a0\u200b]'
      say: 'the code holds a full-width or invisible character outside a comment'
      verdicts: [CE]
  sample: |
    #include <stdio.h>
    int main(void) { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b); return 0; }

cpp:
  <<: *gcc
  name: C++
  suffixes: [.cpp, .cc, .cxx, .c++]
  claims: {.C: '#\s*include\s*<(?:\w+|bits/[\w+./]{1,40})>|\busing\s+namespace\b'}
  companions: [.h, .hpp, .hh]
  tools: [g++]
  install: sudo apt install g++
  standards: {c++17: -std=gnu++17, c++20: -std=gnu++20, c++14: -std=gnu++14, c++11: -std=gnu++11, c++98: -std=gnu++98}
  other_standards: {c++03: -std=gnu++03, c++23: -std=gnu++2b, c++17-iso: -std=c++17}
  tried_after:
    c++23: 'error: .*(?:is not a member of .std|std::.* has no member named|in namespace .std)|\+\+2[3b]'
    c++17-iso: 'error: .*before numeric constant'
  # A function that ends without its `return` traps there, where it would run on into whatever follows.
  compile: ['{tool}', '{standard}', -O2, -DONLINE_JUDGE, -fsigned-char,
            -fsanitize=return, -fsanitize-undefined-trap-on-error,
            -pthread, -pipe, -fmax-errors=10, -Wuninitialized, -Wmaybe-uninitialized, -Wno-error=maybe-uninitialized,
            -Wformat, -Wno-format-overflow, -Wno-format-truncation,
            --param=ggc-min-heapsize=400000, '{header}', -c, -o, program, -x, c++, '{sources}']
  link: ['{tool}', '{faster}', -o, program, '{objects}', -pthread]
  links_with: c
  faster_test: |
    #include <thread>
    #if !__GLIBC_PREREQ(2, 34)
    #error Threads break in a static program before glibc 2.34.
    #endif
    int main() { std::thread([] {}).join(); }  // as they do if the C++ library was built for such a glibc
  headers:
    # The templates that these parts use are instantiated again for every program, precompiled or not.
    - name: bits/stdc++.h
      guards: [_GLIBCXX_REGEX, _GLIBCXX_FUTURE, _GLIBCXX_FILESYSTEM]
      unless: 'regex|[cs_]match\b|match_results|future|promise|async|launch|packaged_task|filesystem|_GLIBCXX|##|%:|\w\\\s*\n'
    - name: bits/stdc++.h
    - name: iostream
  precompile: ['{tool}', '{standard}', -O2, -DONLINE_JUDGE, -fsigned-char,
               -fsanitize=return, -fsanitize-undefined-trap-on-error,
               -pthread, -x, c++-header, '{entry}', -o, program]
  sample: |
    #include <cstdio>
    int main() { int a, b; if (std::scanf("%d %d", &a, &b) == 2) std::printf("%d\n", a + b); }

python: &python
  name: Python
  other_names: [python3]
  suffixes: [.py, .py3, .pyw]
  tools: [python3]
  probe: [-I, -c, 'import os, sys; print(os.path.realpath(sys._base_executable)); print(sys.version)']
  locate: '\A(?P<tool>.+)'
  version: '^(\d\S+)'
  install: sudo apt install python3
  # Python 3.14 finds the size of its stack in its memory map, and otherwise uses only 4 MB of it.
  reads: ['{home}/share/zoneinfo', /proc/self/maps]
  # What one machine happens to have installed must not decide a grade.
  hides: ['{home}/lib*/*/site-packages', '{home}/lib*/*/dist-packages']
  # Sources are staged as UTF-8, whatever they declared.
  rewrite: {'\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+': '\1utf-8'}
  compile:
    - '{tool}'
    - -ISBc
    - |
      import sys
      try:
          compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
      except Exception as error:
          import py_compile
          sys.stderr.write(py_compile.PyCompileError(type(error), error, sys.argv[1]).msg)
          sys.exit(1)
    - '{entry}'
  keep: []
  # Without the site module it starts sooner and finds no installed package, but must be given its built-ins.
  run:
    - '{tool}'
    - -SBc
    - |
      import builtins, posix, sys, _sitebuiltins
      builtins.exit = builtins.quit = _sitebuiltins.Quitter("exit", "EOF")
      builtins.help, builtins.copyright = _sitebuiltins._Helper(), sys.copyright
      # These lines take two of the program's frames. A function that is left in a module must not hold the
      # program's globals, or they would outlive sys.stdout, and what their finalisers print would be lost.
      sys.setrecursionlimit = eval("lambda depth, /: to(min(depth + 2, 2**31 - 1))", {"to": sys.setrecursionlimit})
      sys.setrecursionlimit(sys.getrecursionlimit())
      sys.getrecursionlimit = eval("lambda: real() - 2", {"real": sys.getrecursionlimit})
      del sys.argv[0]
      __file__ = posix.getcwd() + "/" + sys.argv[0]
      sys.path[0] = __file__.rpartition("/")[0]
      if "/" in sys.argv[0]:  # as in an IDE, the packages above it can be imported
          __package__ = sys.argv[0].rpartition("/")[0].replace("/", ".").strip(".") or None
          sys.path += [__file__.rsplit("/", up + 2)[0] for up in range(sys.argv[0].count("/"))]
      if sys.version_info >= (3, 14):  # where even a pool of threads would start a process, to tidy up after it
          tracker = sys.modules["multiprocessing.resource_tracker"] = type(sys)("resource_tracker")
          tracker.register = tracker.unregister = eval("lambda *_: None", {})
          tracker.ensure_running = tracker.getfd = posix.fork
          del tracker
      del builtins, posix, sys, _sitebuiltins
      exec(compile(open(__file__, "rb").read(), __file__, "exec"))
    - '{entry}'
  env: {PYTHONUTF8: '1', PYTHONHASHSEED: '0', PYTHONINTMAXSTRDIGITS: '0'}
  warm_start: true
  allowance: {time_factor: 3, extra_s: 1, extra_mb: 96}
  out_of_memory: '^MemoryError'
  uncaught: '^[ |]*File "<string>", line \d+, in <module>$'
  thread_crash: '^Exception in thread '
  crashes:
    - stderr: '^  File "[^"\n]*/box-[^"\n]*", line (\d+).*\n(?:    .*\n){0,2}  \[Previous line repeated.*\n(?:  .*\n)*(RecursionError.*)\n?\Z'
      say: 'uncaught exception on line \1: \2'
    - stderr: '^  File "[^"\n]*/box-[^"\n]*", line (\d+).*\n(?:(?:    |  \[|  File "(?![^"\n]*/box-)).*\n)*(\w.*)\n?\Z'
      say: 'uncaught exception on line \1: \2'
  judge_frames: '(?<=Traceback \(most recent call last\):\n)  File "<string>", line \d+, in <module>\n(?:    exec\(compile.*\n(?: +[~^]+\n)?)?(?=  File )'
  compile_error: '^(?=  File "|Sorry: )(?=.*?["(](?P<file>[^"(\n]+)"?, line (?P<line>\d{1,9})\)?$)(?:.*\n){0,4}?(?:Sorry: )?\w+Error: (?P<text>.*?)(?: \([^(\n]*, line \d+\))?$'
  inert: '#[^\n]*'
  hints:
    - compiler: "Missing parentheses in call to 'print'"
      say: 'this is Python 2, and the judge runs Python 3'
    - compiler: 'invalid (?:non-printable )?character(?! .[“”‘’])'
      say: 'the code holds a full-width or invisible character outside a comment'
    - source: '\bopen\s*\(\s*["''](?P<file>[^"''\n]{1,200})["'']\s*(?:(?P<writes>,(?:[^()\n]{0,80}mode\s*=)?\s*["''][bt]?[wax])|[,)])'
      say: 'the program opens the file \g<file>, which is not there when it is judged'
      verdicts: [WA, RE]
    - source: '\bos\.system\((?!\s*["''](?i:pause|cls|clear|color|title|chcp|mode)\b)'
      say: 'the program calls system() to start another process, which the judge does not allow'
      verdicts: [WA, RE]
  sample: |
    print(sum(map(int, input().split())))

pypy:
  <<: *python
  name: PyPy
  other_names: [pypy3, python3]
  suffixes: [.pypy]
  claims: {.py: '\A#!.*pypy'}
  tools: [pypy3]
  warm_start: false
  version: 'PyPy (\S+)'
  install: sudo apt install pypy3
  reads: [/usr/lib/pypy3*, '{home}/../pypy3*']
  # The nursery is otherwise half the processor's cache, which would make memory depend on the machine.
  env: {PYTHONUTF8: '1', PYTHONHASHSEED: '0', PYTHONINTMAXSTRDIGITS: '0', PYPY_GC_NURSERY: 4MB}
  allowance: {time_factor: 2, extra_s: 1, extra_mb: 224}

java:
  name: Java
  suffixes: [.java]
  main: true
  tools: [javac]
  probe: [-J-XshowSettings:properties, -J-XX:TieredStopAtLevel=1, -version]
  locate: 'java\.home = (?P<home>.+)'
  version: '^(javac \S+)'
  install: sudo apt install default-jdk-headless
  reads: ['{home}/conf', /etc/java*]
  named_after_class: true
  compile: ['{home}/bin/javac', -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx512m,
            -J-Xss64m, -proc:none, -encoding, UTF-8, -d, classes, '{sources}']
  # With less heap and stack than `compile`. Given application.home, as javac is, its class path is the folder.
  resident: ['{home}/bin/java', -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xms32m, -Xmx256m,
             -Xss4m, '-Xlog:disable', -XX:+DisplayVMOutputToStderr, '-Dapplication.home={home}']
  compile_time_factor: 2
  keep: ['classes/**/*.class']
  # The thresholds keep the JVM from compiling its own start-up code, which is a fifth of a light test.
  # A class-data archive of our own would change the order of a HashSet of enums, so there is none.
  run: ['{home}/bin/java', -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1, -Xmn12m, -Xms24m,
        '-Xmx{heap_mb}m', '-Xss{stack_kb}k', '-Xlog:disable', -XX:+DisplayVMOutputToStderr,
        -XX:Tier3InvocationThreshold=5000, -XX:Tier3MinInvocationThreshold=2000, -XX:Tier3CompileThreshold=30000,
        -XX:+IgnoreUnrecognizedVMOptions, -XX:+UnlockDiagnosticVMOptions, -XX:ArchiveRelocationMode=0,
        -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true, -cp, classes, '{main_class}']
  allowance: {time_factor: 2, extra_s: 1, extra_mb: 160, runtime_mb: 56}
  out_of_memory: 'java\.lang\.OutOfMemoryError: (?!unable to create)'
  uncaught: '^Exception in thread '
  thread_crash: '^Exception in thread '
  crashes:
    - stderr: '^Exception in thread "[^"\n]*" (java\.lang\.StackOverflowError)\n(?:.*\n)*?(\tat (?!java\.base/)[^(\n]*\([^():\n]*:(\d+)\)\n)\2'
      say: 'uncaught exception on line \3: \1'
    - stderr: '^Exception in thread "[^"\n]*" (.*)\n(?:.*\n)*?\tat (?!java\.base/)[^(\n]*\([^():\n]*:(\d+)\)'
      say: 'uncaught exception on line \2: \1'
    - {stderr: '^Exception in thread "[^"\n]*" (.*)', say: 'uncaught exception \1'}
  compile_error: '^(?P<file>[^:\n]+):(?P<line>\d{1,9}): error: (?P<text>.*)'
  sample: |
    public class Main {
        public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println(in.nextInt() + in.nextInt());
        }
    }

pascal:
  name: Pascal
  suffixes: [.pas, .pp]
  companions: [.inc]
  main: '(?i)\A(?![\s\S]*^[ \t]*unit\s)'
  tools: [fpc]
  probe: [-iV]
  install: sudo apt install fp-compiler
  reads: [/etc/fpc*.cfg]
  standards: {fpc: -Mfpc, objfpc: -Mobjfpc, delphi: -Mdelphi}
  compile: ['{tool}', '{standard}', -O2, -Sg, -XS, -Xs, -dONLINE_JUDGE, -l-, -v0ew, -FE., -oprogram, '{entry}']
  run: [./program]
  out_of_memory: 'Runtime error 203|EOutOfMemory'
  uncaught: '^Runtime error \d+ at |^An unhandled exception occurred at '
  crashes:
    - {stderr: '^Runtime error 200', say: 'division by zero'}
    - {stderr: '^Runtime error 216', say: 'invalid memory access (segmentation fault)'}
    - {stderr: '^Runtime error 106|^EInOutError: Invalid input', say: 'a number was to be read, but the input holds something else there'}
    - {stderr: '^Runtime error 201', say: 'an index or a value is out of its range'}
    - {stderr: '^Runtime error 2 ', say: 'a file that it opens is not there'}
    - {stderr: '^Runtime error 10[345]', say: 'a file is used that is not open'}
    - {stderr: '^Runtime error 207', say: 'an invalid operation on real numbers, such as the root of a negative one'}
    - {stderr: '^Runtime error 208', say: 'division by zero'}
    - {stderr: '^Runtime error 215', say: 'a number is too large for its type'}
    - {stderr: '^Runtime error (\d+)', say: 'Pascal run-time error \1'}
    - {stderr: '^(E[A-Z]\w+: .*)', say: 'uncaught exception \1'}
  compile_error: '^(?P<file>[^(\n]+)\((?P<line>\d{1,9})(?:,\d+)?\) (?:Error|Fatal): (?P<text>.*)'
  debug: {flags: [-O-, -gl, -Xs-]}
  sample: |
    var a, b: longint;
    begin readln(a, b); writeln(a + b) end.

go:
  name: Go
  suffixes: [.go]
  main: true
  tools: [go]
  probe: [env, GOROOT, GOVERSION]
  locate: '\A(?P<home>.+)'
  version: '^(go\d\S+)'
  install: sudo apt install golang-go
  reads: ['{home}/src', '{home}/pkg', '{home}/pkg/include', '{home}/VERSION', '{home}/go.env']
  compile: ['{home}/bin/go', build, -ldflags=-s -w, -o, program, '{sources}']
  # Since Go 1.20 the standard library is compiled on first use.
  compile_time_factor: 6
  warm_folder: gocache
  run: [./program]
  env: {GOROOT: '{home}', GOCACHE: '{folder}/gocache', GO111MODULE: 'off', CGO_ENABLED: '0', GOMAXPROCS: '1',
        GOTOOLCHAIN: local, GOTELEMETRY: 'off', GOMEMLIMIT: '{heap_mb}MiB'}
  allowance: {extra_mb: 64, runtime_mb: 24}
  out_of_memory: '^(?:fatal error: )?runtime: (?:out of memory|cannot allocate)'
  crashes:
    - {stderr: '^panic: (.*)\n(?:.*\n)*?\t/\S*/box-[^/]*/[^:\n]*\.go:(\d+)', say: 'uncaught exception on line \2: \1'}
    - {stderr: '^(?:panic|fatal error): (.*)', say: 'uncaught exception \1'}
  compile_error: '^(?P<file>[^:\n]+\.go):(?P<line>\d{1,9}):\d+: (?P<text>.*)'
  sample: |
    package main

    import (
        _ "bufio"
        _ "container/heap"
        _ "container/list"
        "fmt"
        _ "sort"
        _ "strings"
    )

    func main() {
        var a, b int
        fmt.Scan(&a, &b)
        fmt.Println(a + b)
    }

rust:
  name: Rust
  suffixes: [.rs]
  main: true
  tools: [rustc]
  probe: [--print, sysroot]
  locate: '\A(?P<home>.+)'
  version_probe: ['{home}/bin/rustc', --version]
  install: sudo apt install rustc
  standards: {'2021': --edition=2021, '2024': --edition=2024, '2018': --edition=2018, '2015': --edition=2015}
  compile: ['{home}/bin/rustc', '{standard}', -O, -Cstrip=symbols, -Ccodegen-units=1,
            --cfg, online_judge, --crate-name, program, -o, program, '{entry}']
  compile_time_factor: 2
  run: [./program]
  out_of_memory: '^memory allocation of \d+ bytes failed'
  crashes:
    - {stderr: 'panicked at \S+:(\d+):\d+:\n(.*)', say: 'uncaught exception on line \1: \2'}
    - {stderr: "panicked at '(.*)', \\S+:(\\d+):\\d+", say: 'uncaught exception on line \2: \1'}
  compile_error: '^error(?:\[\w+\])?: (?P<text>.*)\n +--> (?P<file>[^:\n]+):(?P<line>\d{1,9})'
  sample: |
    fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        println!("{}", line.split_whitespace().map(|n| n.parse::<i64>().unwrap()).sum::<i64>());
    }

javascript:
  name: JavaScript
  suffixes: [.js, .mjs, .cjs]
  tools: [node, nodejs]
  probe: [-p, 'process.execPath + "\n" + process.version']
  locate: '\A(?P<tool>.+)'
  version: '^(v\d\S+)'
  install: sudo apt install nodejs
  reads: [/usr/share/nodejs, /proc/self/stat]
  compile: ['{tool}', --check, '{entry}']
  keep: []
  run: ['{tool}', '--max-old-space-size={heap_mb}', --max-semi-space-size=8, '--stack-size={stack_kb}',
        --single-threaded-gc, '{entry}']
  env: {OPENSSL_CONF: /dev/null}
  allowance: {time_factor: 3, extra_s: 3, extra_mb: 192, runtime_mb: 72}  # a queue that uses shift() is slow
  out_of_memory: 'JavaScript heap out of memory|Array buffer allocation failed'
  uncaught: '^Node\.js v\d|^ *\^+\n\n\w*Error\b'
  crashes:
    - {stderr: '^(\w*Error\b.*)\n(?:.*\n)*? +at .*/box-[^/]*/[^:\n]*js:(\d+):\d+', say: 'uncaught exception on line \2: \1'}
    - {stderr: '^(\w*Error\b.*)', say: 'uncaught exception \1'}
  compile_error: '^(?P<file>[^:\n]+):(?P<line>\d{1,9})\n(?:.*\n){0,4}?SyntaxError: (?P<text>.*)'
  sample: |
    const [a, b] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
    console.log(a + b);
