#include "cli/arguments.h"

#include <CLI/CLI.hpp>
#include "core/os/process.h"

namespace raykiln {
namespace {

constexpr const char* examples = R"(Examples:
  raykiln render scenes/cornell.json                       writes cornell.png
  raykiln render scene.json --spp 1024 --size 1920x1080 -o out/a.png -o out/a.exr
  raykiln render scene.json --device gpu --set materials.glass.ior=1.33 --stats -
  raykiln render model.glb --ground --orbit 60,15 --env sky.hdr
  raykiln render *.glb -o 'thumbs/{stem}.png' --size 256x256
  raykiln render run.lammpstrj --frames all -o out/####.png --skip-existing
  raykiln render scene.json --time-limit 8h --checkpoint job.rkfilm --device all
  raykiln devices

Exit codes: 0 done, 2 bad usage, 3 bad or missing input, 4 device or driver, 5 cannot write, 128+N signal N.)";

// What a beginner needs comes first, beside the output's name.
constexpr std::string_view common_settings[] = {"size",   "spp",   "denoise", "transparent", "env",
                                                "ground", "orbit", "zoom",    "frames"};

constexpr const char* run_group = "Device and reports";
constexpr const char* batch_group = "Batch work";

// An option whose value is read by our own rules, so that all flags complain in the same words.
template <class Read>
CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& help, Read read) {
  const auto checked = [name, read](const std::string& text) {
    try {
      read(text);
    } catch (const BadValue& fault) {
      throw usage_error(name, ": ", fault.what());
    }
  };
  return app.add_option_function<std::string>(name, checked, help);
}

void add_threads_option(CLI::App& app, Arguments& arguments) {
  add_value(app, "--threads", "Cores for a CPU device and the host (default: all that are allowed)",
            [&](const std::string& text) { arguments.threads = whole_number_from(text, 1, 4096); })
      ->type_name("N")
      ->group(run_group);
}

void add_device_options(CLI::App& app, Arguments& arguments) {
  app.add_option("--device", arguments.device,
                 "auto (best GPU, else CPU), gpu, cpu, an index, part of a name, a list with commas, or all; also "
                 "RAYKILN_DEVICE")
      ->type_name("D")
      ->group(run_group);
  add_threads_option(app, arguments);
}

void add_repeatable(CLI::App& app, const std::string& name, const std::string& form, std::vector<std::string>& values,
                    const std::string& help) {
  app.add_option(name, values, help)->type_name(form)->allow_extra_args(false)->take_all();
}

void add_strict_flag(CLI::App& app, Arguments& arguments) {
  app.add_flag("--strict", arguments.strict, "Warnings become errors");
}

void add_load_options(CLI::App& app, Arguments& arguments) {
  add_value(app, "--format", format_names() + ", where the file does not tell", [&](const std::string& text) {
    arguments.load.format = &format_named(text);
  })->type_name("NAME");
  add_repeatable(app, "-D,--define", "NAME=VALUE", arguments.load.definitions,
                 "Sets a $NAME of a Mitsuba scene; repeatable");
  add_strict_flag(app, arguments);
}

void add_set_option(CLI::App& app, Arguments& arguments) {
  add_repeatable(app, "--set", "KEY=VALUE", arguments.load.assignments, "Changes one value of the scene; repeatable");
}

void add_setting_flags(CLI::App& app, std::vector<SettingFlag>& flags, std::string_view only_group = {}) {
  for (const SettingDefinition& definition : setting_definitions()) {
    if (!only_group.empty() && definition.group != only_group) continue;
    const std::string name = concat("--", definition.name), help(definition.help);
    const auto note = [&flags, &definition](const std::string& text) {
      Settings trial;
      definition.apply(trial, text);
      flags.push_back({&definition, text});
    };
    CLI::Option* option = definition.value_form.empty()
                              ? app.add_flag_function(
                                    name, [note](int64_t count) { note(count > 0 ? "on" : "off"); }, help)
                              : add_value(app, name, help, note)->type_name(std::string(definition.value_form));
    option->group(std::string(definition.group));
    if (definition.repeatable) option->trigger_on_parse();
  }
  if (only_group.empty() || only_group == "Output") app.get_option("--transparent")->excludes("--backdrop");
}

void add_one_file(CLI::App& app, const std::string& name, const std::string& help, Arguments& arguments) {
  app.add_option(name, arguments.scenes, help)->required()->type_name("")->expected(1)->allow_extra_args(false);
  add_load_options(app, arguments);
  for (const std::string_view group : {"Files", "Voxels", "Particles and grids", "Molecules and crystals"})
    add_setting_flags(app, arguments.load.flags, group);
}

void add_output_option(CLI::App& app, Arguments& arguments, const std::string& more_help) {
  add_repeatable(
      app, "-o,--output", "FILE", arguments.outputs,
      ".png .ppm .jpg .webp (sRGB), .pfm .exr .hdr (linear), .rkfilm, or - for PPM on standard output; repeatable" +
          more_help);
}

void add_batch_options(CLI::App& app, Arguments& arguments) {
  const auto add_interval = [&](const std::string& name, const std::string& help, double& seconds) {
    return add_value(app, name, help, [&](const std::string& text) { seconds = seconds_from(text); })
        ->type_name("TIME")
        ->group(batch_group);
  };
  CLI::Option* checkpoint =
      app.add_option("--checkpoint", arguments.checkpoint, "Saves progress there, and resumes from it when it exists");
  checkpoint->type_name("FILE")->group(batch_group);
  add_interval("--checkpoint-every", "How often it is saved (default 60s)", arguments.checkpoint_seconds)
      ->needs(checkpoint);
  add_interval("--preview-every", "Keeps NAME.partial.EXT up to date", arguments.preview_seconds);
  app.add_flag("--skip-existing", arguments.skip_existing, "Leaves out pictures whose files exist")->group(batch_group);
  add_value(app, "--shard", "This process's part, from 0; auto asks Slurm or an MPI launcher",
            [&](const std::string& text) { arguments.placement = placement_from(text, environment_variable); })
      ->type_name("I/N|auto[/N]")
      ->group(batch_group);
}

void add_merge_options(CLI::App& app, Arguments& arguments) {
  app.add_option("PART", arguments.scenes, "Every shard of a picture, or one checkpoint")
      ->required()
      ->type_name("")
      ->take_all();
  add_output_option(app, arguments, "");
  app.get_option("--output")->required();
  add_strict_flag(app, arguments);
  add_setting_flags(app, arguments.load.flags, "Output");
  add_threads_option(app, arguments);
}

void add_render_options(CLI::App& app, Arguments& arguments) {
  app.add_option("SCENE", arguments.scenes, "Scenes, models, molecules or grids; a quoted pattern is one sequence")
      ->required()
      ->type_name("")
      ->take_all();
  app.option_defaults()->group("Files");
  add_output_option(app, arguments,
                    "; .mp4 for a sequence; takes {stem}, {dir}, {ext}, #### (the frame), {camera}, {index} and "
                    "{shard} (default {stem}.png)");
  app.add_option("--mask", arguments.mask, "Also writes a PNG that is white where an object is")->type_name("FILE");
  app.add_option("--save-cameras", arguments.cameras, "Writes the cameras as a NeRF transforms.json")
      ->type_name("FILE");
  app.add_option("--colorbar", arguments.colorbar, "Writes the legend of --color-by or --colormap as an SVG")
      ->type_name("FILE");
  add_set_option(app, arguments);
  add_load_options(app, arguments);
  add_setting_flags(app, arguments.load.flags);
  app.get_option("--output")->group("Options");
  for (const std::string_view name : common_settings) app.get_option(concat("--", name))->group("Options");
  add_batch_options(app, arguments);
  add_device_options(app, arguments);
  add_value(app, "--dispatch-ms", "Target length of one dispatch (default 50)",
            [&](const std::string& text) { arguments.dispatch_ms = number_from(text, positive); })
      ->type_name("MS")
      ->group(run_group);
  app.add_option("--stats", arguments.stats, "Writes figures as JSON; - for standard output")
      ->type_name("FILE")
      ->group(run_group);
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, const char* const* argv) {
  Arguments arguments;
  // Not through CLI11, which would let the variable of one command's option overwrite the flag of another's.
  if (const std::string device = environment_variable("RAYKILN_DEVICE"); !device.empty()) arguments.device = device;
  CLI::App app("A portable OpenCL path tracer for the command line.", "raykiln");
  app.allow_windows_style_options(false);  // a path may begin with a slash
  app.option_defaults()->take_last();
  app.set_version_flag("--version", "raykiln " RAYKILN_VERSION);
  app.footer(examples);
  app.get_formatter()->column_width(32);
  app.require_subcommand(0, 1);

  std::vector<std::string_view> names;
  const auto add_command = [&](Command command, const char* name, const char* help) -> CLI::App& {
    names.emplace_back(name);
    CLI::App& subcommand = *app.add_subcommand(name, help);
    if (command != Command::render) subcommand.footer("");
    subcommand.callback([&arguments, command] { arguments.command = command; });
    subcommand.add_flag("-q,--quiet", arguments.quiet, "Nothing but errors on standard error");
    return subcommand;
  };
  add_render_options(add_command(Command::render, "render", "Render scenes to images"), arguments);
  add_command(Command::devices, "devices", "List the OpenCL devices").add_flag("--json", arguments.json, "As JSON");
  CLI::App& info = add_command(Command::info, "info", "Print a scene's counts and bounds");
  add_one_file(info, "SCENE", "A scene or a model", arguments);
  info.add_flag("--json", arguments.json, "As JSON");
  add_set_option(info, arguments);
  CLI::App& init = add_command(Command::init, "init", "Print the JSON scene that renders as the file does");
  add_one_file(init, "FILE", "A model, or a Mitsuba or pbrt scene", arguments);
  add_set_option(init, arguments);
  for (const std::string_view group : {"Picture", "Output", "View", "Lighting", "Grids"})
    add_setting_flags(init, arguments.load.flags, group);
  add_merge_options(add_command(Command::merge, "merge", "Join shards, or develop a checkpoint"), arguments);
  add_device_options(add_command(Command::selftest, "selftest", "Check a device against known answers"), arguments);

  if (argc > 1 && argv[1][0] != '-' && std::find(names.begin(), names.end(), argv[1]) == names.end())
    throw usage_error("\"", argv[1], "\" is not a command; ", suggest(argv[1], names));
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& fault) {
    const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    throw usage_error(fault.what(), "; see \"raykiln ", command, "--help\"");
  }
  if (app.get_subcommands().empty())
    throw usage_error("name a command: ", join(names, ", "), "; see \"raykiln --help\"");
  return arguments;
}

}  // namespace raykiln
