set -l commands build check verify watch lint diff export init setup doctor
set -l given __fish_seen_subcommand_from

complete -c figrender -n "not $given $commands" -a "$commands"
complete -c figrender -s C -x -a '(__fish_complete_directories)' -d 'Run as if started in a folder'
complete -c figrender -s j -l jobs -x -d 'Render at most N sources at once'
complete -c figrender -s q -l quiet -d 'Print only warnings and errors'
complete -c figrender -l format -x -a 'human json github' -d 'How to report'
complete -c figrender -l help -d 'Show help'
complete -c figrender -l version -d 'Print the version'
complete -c figrender -n "not $given $commands[2..]" -l force -d 'Also render what is fresh'
complete -c figrender -n "not $given $commands[2..]" -l overwrite -d 'Replace foreign files'
complete -c figrender -n "not $given $commands[2..]" -l prune -d 'Remove orphans'
complete -c figrender -n "$given check lint" -l staged -d 'Judge what is staged in git'
complete -c figrender -n "$given verify" -l shard -x -d 'Verify the Kth of N shares'
complete -c figrender -n "$given watch" -l port -x -d 'The port of the page'
complete -c figrender -n "$given watch" -l no-serve -d 'Rebuild without the page'
complete -c figrender -n "$given lint" -l strict -d 'Fail on warnings too'
complete -c figrender -n "$given diff export" -l out -x -a '(__fish_complete_directories)'
complete -c figrender -n "$given export" -l to -x -a 'png pdf' -d 'The format'
complete -c figrender -n "$given export" -l scale -x -d 'Magnify by N'
