# Reports each #include that points against the layers of docs/architecture.md, and each use of the operating system
# outside src/core/os. Takes paths in src/ and kernels/.

function layer(folder, lower) { may_include[folder] = " " lower " " }

function report(problem) {
  print FILENAME ":" FNR ": " problem
  failed = 1
}

# CL stands for the OpenCL headers.
BEGIN {
  layer("src/core", "")
  layer("src/scene", "core shared")
  layer("src/formats", "scene core")
  layer("src/accel", "scene core shared")
  layer("src/staging", "formats scene core")
  layer("src/pack", "accel scene core shared")
  layer("src/film", "scene core shared")
  layer("src/device", "core CL")
  layer("src/render", "pack accel film device scene core shared CL")
  layer("src/job", "render film device staging formats scene core")
  layer("src/cli", "job render film device staging formats scene core")

  layer("kernels/shared", "")
  layer("kernels/math", "shared")
  layer("kernels/shapes", "math shared")
  layer("kernels/trace", "shapes math shared")
  layer("kernels/lobes", "trace shapes math shared")
  layer("kernels/lights", "trace shapes math shared")
  layer("kernels/media", "lobes lights shapes math shared")
  layer("kernels/caustics", "lights trace shapes math shared")
  layer("kernels/guide", "shapes math shared")
  layer("kernels/build", "caustics guide trace math shared")
  layer("kernels/path", "caustics guide media lobes lights trace shapes math shared")
  layer("kernels/schedule", "path lobes lights trace shapes math shared")
  layer("kernels/checks", "path lobes lights trace shapes math shared")
}

FNR == 1 {
  split(FILENAME, steps, "/")
  own = steps[2]
  folder = steps[1] "/" own
  if (!(folder in may_include)) report(folder " has no place among the layers of tools/src/lint/layers.awk")
}

folder in may_include && /^[ \t]*#[ \t]*include[ \t]*["<]/ {
  split($0, parts, /["<>]/)
  header = parts[2]
  split(header, steps, "/")
  used = steps[1] == "OpenCL" ? "CL" : steps[1]
  is_layer = used == "CL" || ("src/" used) in may_include || ("kernels/" used) in may_include
  if (header ~ /\.\.\// || (!is_layer && /include[ \t]*"/))
    report("name " header " by its path from src/ or kernels/")
  else if (is_layer && used != own && !index(may_include[folder], " " used " "))
    report(folder " must not include " header)
}

FILENAME !~ /^src\/core\/os\// &&
  /<(sys\/|linux\/|(unistd|fcntl|dlfcn|glob|sched|pthread|malloc|signal|poll|spawn|windows)\.h|csignal)|"\/(proc|sys)\/|(get|set)env\(/ {
  report("only src/core/os may use the operating system")
}

END { exit failed }
