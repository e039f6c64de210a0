# An x86-64 build compiles for every ISA; any other holds only its own family. targets.cc makes the same choice.
host_cpu = host_machine.cpu_family()

compiler_sources += files({'aarch64': 'arm64', 'arm': 'arm'}.get(host_cpu, 'x86') / 'host_features.cc')

if host_cpu in ['x86_64', 'x86']
  compiler_sources += files(
    'x86/arithmetic.cc',
    'x86/assembler.cc',
    'x86/emitter.cc',
    'x86/forms.cc',
    'x86/pairs.cc',
    'x86/stubs.cc',
    'x86/target.cc',
    'x86/vectors.cc',
  )
endif

if host_cpu in ['x86_64', 'arm']
  compiler_sources += files(
    'arm/arithmetic.cc',
    'arm/assembler.cc',
    'arm/conditions.cc',
    'arm/emitter.cc',
    'arm/forms.cc',
    'arm/memory.cc',
    'arm/stubs.cc',
    'arm/target.cc',
  )
endif

if host_cpu in ['x86_64', 'aarch64']
  compiler_sources += files(
    'arm64/arithmetic.cc',
    'arm64/assembler.cc',
    'arm64/emitter.cc',
    'arm64/forms.cc',
    'arm64/memory.cc',
    'arm64/stubs.cc',
    'arm64/target.cc',
    'arm64/vectors.cc',
  )
endif

if host_cpu in ['x86_64', 'mips', 'mips64']
  compiler_sources += files(
    'mips/arithmetic.cc',
    'mips/assembler.cc',
    'mips/conditions.cc',
    'mips/emitter.cc',
    'mips/forms.cc',
    'mips/memory.cc',
    'mips/stubs.cc',
    'mips/target.cc',
  )
endif
