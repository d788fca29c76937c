#compdef figrender

local commands=(build check verify watch lint translate diff export init setup doctor)
local given=(${words:*commands})
local options=(
  '-C[run as if started in a folder]:folder:_files -/'
  {-j,--jobs}'[render at most N sources at once]:number:'
  {-q,--quiet}'[print only warnings and errors]'
  '--format[how to report]:format:(human json github)'
  '--help[show help]' '--version[print the version]'
)
case ${given[1]:-build} in
  build) options+=('--force[also render what is fresh]' '--prune[remove orphans]'
                   '--overwrite[replace files that figrender did not write]') ;;
  check) options+=('--staged[judge what is staged in git]') ;;
  verify) options+=('--shard[verify one share]:K/N:'
                   '--since[render only what differs from a revision]:revision:') ;;
  watch) options+=('--port[the port of the page]:port:' '--no-serve[rebuild without the page]'
                   '--edit[let the page save translations]') ;;
  lint) options+=('--strict[fail on warnings too]' '--staged[judge what is staged in git]'
                  '--since[also compare twins with a revision]:revision:') ;;
  translate) options+=('--to[the language of the catalogs]:language:'
                       '--names[also ask for bare names]'
                       '--check[fail if a catalog lacks a message]'
                       '--gather[move catalogs into the shared one]'
                       '--fold[turn twins into catalogs]'
                       '--from[the language whose sources stay]:language:') ;;
  diff) options+=('--out[the folder for the report]:folder:_files -/') ;;
  export) options+=('--to[the format]:format:(png pdf)' '--scale[magnify]:factor:'
    '--width[scale to this width]:width:' '--theme[which picture]:theme:(light dark)'
    '--beside[write next to each SVG]' '--overwrite[replace inputs, and with --beside any other file]'
                    '--out[the folder to write into]:folder:_files -/') ;;
esac
_arguments $options "1:command:($commands)" '*:path:_files'
