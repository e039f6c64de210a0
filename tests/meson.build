subdir('unit')
subdir('fuzz')
if not meson.is_cross_build()
  subdir('differential')
endif

# What tests/run.py needs to know about this build.
build_facts = {'build_jdk': build_jdk, 'host_jdk': host_jdk}
foreach name, words : {'launcher': meson.get_external_property('launcher', []), 'compiler': cpp.cmd_array()}
  build_facts += {name: words.length() == 0 ? '' : '"@0@"'.format('", "'.join(words))}
endforeach
configure_file(input: 'build.json.in', output: 'build.json', configuration: build_facts)

# Each entry holds the runner's arguments and the executable under test. The runner finds the cases when it starts, and
# gives each a time limit of its own.
suites = {'random': [['random'], meson.is_cross_build() ? hexart : [hexart, generate_programs, faulty_hexart]]}
foreach mode : ['stress', 'jit', 'int', 'default']
  foreach suite : ['conformance', 'programs']
    suites += {suite + '-' + mode: [[suite, '--mode=' + mode], hexart]}
  endforeach
endforeach
foreach mode : ['graph-color', 'quick', 'speed', 'speed-profile']
  suites += {'conformance-' + mode: [['conformance', '--mode=' + mode], hexart]}
endforeach
foreach mode : meson.is_cross_build() ? [] : ['collect', 'deoptimize', 'osr', 'wrong-profile', 'tiny-cache']
  suites += {'conformance-' + mode: [['conformance', '--mode=' + mode], hexart]}
endforeach
foreach mode : ['boot', 'speed-profile'] + (meson.is_cross_build() ? [] : ['dex', 'dex-jit'])
  suites += {'programs-' + mode: [['programs', '--mode=' + mode], hexart]}
endforeach
suites += {'conformance-portable': [['conformance', '--mode=portable'], [hexart, portable_module]]}
# Of the Android layer, only the system calls differ between ISAs.
suites += {'android': [meson.is_cross_build() ? ['android', 'system_calls'] : ['android'], hexart]}
if meson.is_cross_build()
  suites += {'conformance-cross': [['conformance', '--mode=cross'], hexart]}
  suites += {'cache': [['cache', 'second_run_has_aot_code'], hexart]}
endif
if meson.is_cross_build() and host_cpu in ['aarch64', 'arm']
  suites += {'emulator': [['emulator'], hexart]}
endif
# These do not depend on the machine that runs them: the native build has every target's encoder and patterns.
if not meson.is_cross_build()
  foreach area, unit_test : unit_tests
    suites += {'unit-' + area: [['unit-' + area], unit_test]}
  endforeach
  suites += {'filecheck': [['filecheck'], [hexart_opt, hexart]], 'cli': [['cli'], hexart]}
  if has_llvm
    suites += {'portable': [['portable'], [hexart, hexart_opt, portable_module]]}
  endif
  suites += {'debugging': [['debugging'], hexart]}
  suites += {'programs-check-jni': [['programs', '--mode=check-jni'], hexart]}
  suites += {'conformance-debugged': [['conformance', '--mode=debugged'], hexart]}
  suites += {'diagnosis': [['diagnosis'], hexart], 'view': [['view'], hexart]}
  if get_option('b_staticpic')
    suites += {'embedding': [['embedding'], [hexart, libjvm]]}
  endif
  foreach suite : ['help', 'install', 'launcher', 'process', 'compile', 'dex', 'profile', 'inputs', 'mutations', 'cache']
    suites += {suite: [[suite], hexart]}
  endforeach
endif

runner = find_program('run.py')
foreach name, suite : suites
  test(
    name,
    runner,
    args: suite[0] + ['--build', meson.project_build_root()],
    depends: suite[1],
    protocol: 'tap',
    timeout: 0,
    # Beside other work, a daemon at idle priority would hardly move.
    is_parallel: name != 'cache',
  )
endforeach
