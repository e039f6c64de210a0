# What an installation has besides the executables and libraries.
paths = {'bindir': get_option('prefix') / get_option('bindir')}
configure_file(
  input: 'hexart-daemon.service.in',
  output: '@BASENAME@',
  configuration: paths,
  install_dir: 'lib/systemd/user',
)
configure_file(input: 'hexart.conf.in', output: '@BASENAME@', configuration: paths, install_dir: 'lib/binfmt.d')
install_data(
  'completion.bash',
  rename: 'hexart',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)

# The page is made of the commands' own help, so it cannot fall behind them.
custom_target(
  output: 'hexart.1',
  command: [find_program('man_page.py'), meson.get_external_property('launcher', []), hexart.full_path()],
  depends: hexart,
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

doc_dir = get_option('datadir') / 'doc/hexart'
install_data(meson.project_source_root() / 'README.md', install_dir: doc_dir)
install_subdir(meson.project_source_root() / 'docs', install_dir: doc_dir)
