// The only file that includes CLI11, which is slow to compile.

#include "cli/options.hpp"

#include "base/file.hpp"
#include "base/strings.hpp"

#include <CLI/CLI.hpp>

namespace figrender {
namespace {

void add_paths(CLI::App& command, Options& options) {
    command
        .add_option("PATH", options.paths,
                    "Sources, outputs, folders, fragments or generator:NAME (default: all)")
        ->type_name("");
}

void add_build_options(CLI::App& command, Options& options) {
    add_paths(command, options);
    command.add_flag("--force", options.force, "Also render what is fresh");
    command.add_flag("--overwrite", options.overwrite,
                     "Replace files that figrender did not write");
    command.add_flag("--prune", options.prune, "Remove outputs that no source claims any more");
}

void add_staged(CLI::App& command, Options& options) {
    command.add_flag("--staged", options.staged,
                     "Judge what git's index holds, not the files on disk");
}

void add_translate_options(CLI::App& command, Options& options) {
    add_paths(command, options);
    CLI::Option* to =
        command.add_option("--to", options.to, "Create or update the catalogs for LANG")
            ->type_name("LANG");
    command
        .add_flag("--names", options.names, "Also ask for names such as Shop in `Buyer -> Shop`")
        ->needs(to);
    CLI::Option* fold =
        command.add_flag("--fold", options.fold, "Turn twins into catalogs")->excludes(to);
    command
        .add_option("--from", options.from,
                    "The language whose sources --fold keeps (default: the first)")
        ->type_name("LANG")
        ->needs(fold);
    CLI::Option* gather =
        command
            .add_flag("--gather", options.gather,
                      "Move the catalogs beside sources into the shared `catalog`")
            ->excludes(fold);
    command
        .add_flag("--check", options.only_checks,
                  "Write nothing; fail if a catalog or the template lacks a message")
        ->excludes(fold)
        ->excludes(gather);
    command.callback([&options] {
        if (!options.fold && !options.gather && !options.only_checks && options.to.empty())
            throw CLI::ValidationError("`translate` needs --to LANG, --check, --fold or --gather");
    });
}

void add_export_options(CLI::App& command, Options& options) {
    add_paths(command, options);
    command.add_option("--to", options.to, "png or pdf")
        ->required()
        ->check(CLI::IsMember({"png", "pdf"}).description(""))
        ->type_name("FORMAT");
    CLI::Option* out =
        command.add_option("--out", options.out, "The folder to write into")->type_name("DIR");
    command.add_flag("--beside", options.beside, "Write next to each SVG instead")->excludes(out);
    command.add_flag("--overwrite", options.overwrite,
                     "Replace the project's inputs, and with --beside any other file");
    command.add_option("--scale", options.scale, "Magnify by N")
        ->check(CLI::Range(0.01, 100.0).description(""))
        ->type_name("N");
    command
        .add_option("--width", options.width,
                    "Scale to this width, such as 800 or 16cm; with --scale, by no more than N")
        ->type_name("WIDTH");
    command.add_option("--theme", options.theme, "light (default) or dark")
        ->check(CLI::IsMember({"light", "dark"}).description(""))
        ->type_name("THEME");
    command.callback([&options] {
        if (!options.beside && options.out.empty())
            throw CLI::ValidationError("`export` needs --out DIR or --beside");
    });
}

void add_since(CLI::App& command, Options& options, const std::string& description) {
    command.add_option("--since", options.since, description)
        ->type_name("REV")
        // An unset variable of CI must not change what is checked.
        ->check([](const std::string& revision) {
            return revision.empty() ? "the revision is empty" : std::string();
        });
}

void set_shard(Options& options, const std::string& text) {
    const auto parts = split(text, '/');
    const int shard = parse_integer(parts.front()).value_or(0);
    const int count = parse_integer(parts.back()).value_or(0);
    if (parts.size() != 2 || shard < 1 || shard > count)
        throw CLI::ValidationError("--shard", "expected K/N with K from 1 to N, such as 2/4");
    options.shard = static_cast<unsigned>(shard);
    options.shard_count = static_cast<unsigned>(count);
}

void add_global_options(CLI::App& app, Options& options) {
    app.set_version_flag("--version", "figrender " + figrender_version(),
                         "Print the version and exit");
    app.add_option("-C", options.directory, "Run as if started in DIR")
        ->check(CLI::Validator(CLI::ExistingDirectory).description(""))
        ->type_name("DIR");
    app.add_option("-j,--jobs", options.jobs, "Render at most N sources at once")
        ->check(CLI::Range(1, 256).description(""))
        ->type_name("N");
    app.add_flag("-q,--quiet", options.quiet, "Print only warnings and errors");
    const auto set_format = [&options](const std::string& name) {
        options.format = name == "json"     ? Format::json
                         : name == "github" ? Format::github
                                            : Format::human;
    };
    app.add_option_function<std::string>("--format", set_format,
                                         "human (default), json, or github annotations")
        ->check(CLI::IsMember({"human", "json", "github"}).description(""))
        ->type_name("FORMAT");
}

void add_commands(CLI::App& app, Options& options) {
    add_build_options(*app.add_subcommand("build", "Render what is stale (the default command)"),
                      options);
    add_staged(
        *app.add_subcommand("check", "Is every figure fresh? Compares hashes; needs no Java"),
        options);

    CLI::App* verify = app.add_subcommand("verify", "Render again from scratch and compare bytes");
    add_paths(*verify, options);
    verify
        ->add_option_function<std::string>(
            "--shard", [&options](const std::string& text) { set_shard(options, text); },
            "Verify only the Kth of N equal shares")
        ->type_name("K/N");
    add_since(*verify, options, "Render only what differs from REV, and check the rest by hash");

    CLI::App* watch = app.add_subcommand("watch", "Rebuild on save, with a live preview page");
    CLI::Option* port = watch->add_option("--port", options.port,
                                          "The page's port (default: first free from 7878)");
    port->check(CLI::Range(0, 65535).description(""))->type_name("N");
    CLI::Option* edit =
        watch->add_flag("--edit", options.edit, "Let the page save translations to the catalogs");
    watch->add_flag("--no-serve", options.no_serve, "Rebuild without the page")
        ->excludes(port)
        ->excludes(edit);

    CLI::App* lint = app.add_subcommand(
        "lint", "Find translation drift, typography slips and broken references");
    lint->add_flag("--strict", options.strict, "Fail on warnings too");
    add_since(*lint, options, "Also find labels that changed in only one twin since REV");
    add_staged(*lint, options);

    add_translate_options(
        *app.add_subcommand("translate", "Create or update catalogs, or turn twins into them"),
        options);

    CLI::App* diff =
        app.add_subcommand("diff", "Report the figures that differ from a git revision");
    diff->add_option("REV", options.revision, "The revision to compare with (default: HEAD)")
        ->type_name("");
    diff->add_option("--out", options.out, "The folder for the report")
        ->required()
        ->type_name("DIR");

    add_export_options(*app.add_subcommand("export", "Write figures as PNG or PDF"), options);

    app.add_subcommand("init", "Write figrender.toml for the site in this folder");
    app.add_subcommand("setup", "Install the PlantUML, Graphviz and Java that the project needs");
    app.add_subcommand("doctor", "Show the toolchain and how to mend it");
}

} // namespace

std::string figrender_version() {
    return FIGRENDER_VERSION;
}

std::variant<Options, int> parse_options(int argc, const char* const* argv) {
    Options options;
    CLI::App app("Renders a bilingual site's figures to SVG, reproducibly.", "figrender");
    app.fallthrough()->require_subcommand(0, 1);
    add_global_options(app, options);
    add_commands(app, options);
    // After the commands, since CLI11 2.7 refuses a command's PATH if its parent has one already.
    add_build_options(app, options);
    for (CLI::App* command : app.get_subcommands({}))
        command->footer("For the options that all commands take, run: figrender --help");
    app.footer("Exit status: 0 fine, 1 something is wrong with a figure, 2 figrender cannot run.");
    try {
        app.parse(argc, argv);
        if (!app.get_subcommands().empty())
            options.command = app.get_subcommands().front()->get_name();
        for (const char* name : {"PATH", "--force", "--overwrite", "--prune"})
            if (options.command != "build" && app.count(name) > 0)
                throw CLI::ValidationError(
                    "`" + options.command + "` does not take " +
                    (name[0] == '-' ? name : "'" + options.paths.front() + "' there"));
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        std::cerr << "figrender: error: " << error.what() << "\n  hint: see `figrender --help`\n";
        return exit_cannot_run;
    }
    options.directory = resolve_links(options.directory);
    return options;
}

} // namespace figrender
