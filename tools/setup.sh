# shellcheck shell=bash
# What the scripts share: installing packages, building, and a Python environment. Source it.
# Everything here writes to standard error, because standard output may be an image on its way to a pipe.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build_dir=$root/build
own_options=() # that CMake needs for that folder
venv=$root/.venv
denoiser_dir=$build_dir/oidn # the binary looks beside itself
# Those that no build can leave out.
core_libraries=(opencl-headers opencl-clhpp-headers ocl-icd-opencl-dev libcli11-dev libstb-dev nlohmann-json3-dev
  libtinygltf-dev zlib1g-dev gemmi-dev tao-pegtl-dev libxxhash-dev libfast-float-dev libicu-dev libtbb-dev libpugixml-dev
  libnifti2-dev fonts-dejavu-core)
chemfiles_library=libchemfiles.so chemfiles_options=() # for pip
# shellcheck disable=SC2034 # for the scripts that compile the tests
test_libraries=(catch2 libvalijson-dev)
# shellcheck disable=SC2034 # for the scripts that run clang-tidy
tidy_packages=(clang clang-tidy libembree-dev python3)

say() { printf 'raykiln: %s\n' "$*" >&2; }
fail() {
  say "$@"
  exit 1
}
have() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif [[ -t 2 ]]; then
    sudo "$@"
  else
    sudo --non-interactive "$@"
  fi
}

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive NEEDRESTART_MODE=l \
    apt-get --yes -qq -o DPkg::Lock::Timeout=120 "$@" </dev/null >&2
}

# Installs those of these Debian packages that are missing.
install_packages() {
  (($#)) || return 0
  if ! have apt-get || ! have dpkg-query; then
    # Nothing tells what is installed here, so the build is left to find out.
    [[ -x $build_dir/raykiln ]] || say "this system has no apt; install its equivalents of these Debian packages: $*"
    return 0
  fi
  local installed package missing=()
  installed=$(dpkg-query --show --showformat='<${Package} ${db:Status-Status}>' "$@" 2>/dev/null || true)
  for package; do
    [[ $installed == *"<$package installed>"* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "installing ${missing[*]}"
  apt_get update || true # one unreachable repository is no reason to give up
  apt_get install --no-install-recommends "${missing[@]}" ||
    fail "could not install them; as root, run: apt-get update && apt-get install ${missing[*]}"
}

# Likewise, but passes over those that this release of the system does not have.
install_packages_if_offered() {
  local package
  for package; do
    (install_packages "$package") || say "going on without $package"
  done
}

has_opencl_runtime() {
  [[ -n ${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-} ]] || compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null
}

# Installs what raykiln needs to build and run, and these packages too.
install_build_packages() {
  local packages=("${core_libraries[@]}" libopenexr-dev libdraco-dev libmeshoptimizer-dev libwebp-dev libnanovdb-dev
    libopenvdb-dev libboost-dev libassimp-dev lib3mf-dev)
  have c++ || packages+=(g++)
  have cmake || packages+=(cmake)
  have ninja || have make || packages+=(ninja-build)
  has_opencl_runtime || packages+=(pocl-opencl-icd)
  install_packages "${packages[@]}" "$@"
}

# One job a core, or fewer where the memory of the machine or the container would run out.
job_count() {
  local bytes_per_job=$((1200 << 20)) jobs bytes
  jobs=$(getconf _NPROCESSORS_ONLN)
  if have nproc; then jobs=$(nproc); fi
  for bytes in "$(awk '/^MemAvailable/ { printf "%.0f", $2 * 1024 }' /proc/meminfo 2>/dev/null)" \
    "$(cat /sys/fs/cgroup/memory.max 2>/dev/null)"; do
    if [[ $bytes =~ ^[0-9]+$ ]] && ((bytes / bytes_per_job < jobs)); then jobs=$((bytes / bytes_per_job)); fi
  done
  echo $((jobs > 0 ? jobs : 1))
}

is_configured() { [[ -f $build_dir/build.ninja || -f $build_dir/Makefile ]]; }

# Runs a command in turn with other scripts that use the build folder, and away from the caller's input and output.
in_turn() {
  mkdir -p "$build_dir"
  if have flock; then set -- flock --close "$build_dir" "$@"; fi
  "$@" </dev/null >&2
}

# From here on, builds with clang's sanitizers, in this subfolder of the build.
use_sanitized_build() {
  install_build_packages clang libclang-rt-dev
  own_options=(-DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DRAYKILN_SANITIZE=ON
    "-DRAYKILN_TEST_CACHE_DIR=$build_dir/tests/kernel-cache") # the kernels are the same
  build_dir=$build_dir/$1
  export LSAN_OPTIONS="print_suppressions=0:suppressions='$root/tests/support/driver-leaks.txt'"
  # The leak check guesses where a driver's thread-local storage ends, and crashes when that guess is wrong.
  export ASAN_OPTIONS=intercept_tls_get_addr=0${ASAN_OPTIONS:+:$ASAN_OPTIONS}
}

# Takes CMake's -D options.
configure() {
  local generator=${CMAKE_GENERATOR:-Unix Makefiles}
  if have ninja; then generator=${CMAKE_GENERATOR:-Ninja}; fi
  CMAKE_GENERATOR=$generator in_turn cmake -S "$root" -B "$build_dir" --log-level=WARNING "${own_options[@]}" "$@" ||
    fail "CMake could not configure the build; its message is above"
}

# Debian has no package of chemfiles, so its makers' build is taken from PyPI. Where that cannot be done, raykiln itself
# says how to get it.
install_chemfiles() {
  local folder=$build_dir/libexec/raykiln wheel=$build_dir/chemfiles
  [[ -e $folder/$chemfiles_library || -n ${RAYKILN_CHEMFILES:-} ]] && return 0
  python3 -m pip --version >/dev/null 2>&1 || install_packages_if_offered python3-pip
  say "installing chemfiles into $folder"
  if PIP_ROOT_USER_ACTION=ignore in_turn python3 -m pip install --quiet --disable-pip-version-check --retries 1 \
    --no-deps --only-binary :all: --upgrade --target "$wheel" "${chemfiles_options[@]}" \
    --constraint "$root/tools/python-versions.txt" chemfiles; then
    install -D -m 644 "$wheel"/chemfiles-*.dist-info/LICENSE "$folder/chemfiles-licence.txt"
    mv "$wheel/chemfiles/$chemfiles_library" "$folder"
  else
    say "going on without chemfiles, which reads GROMACS, CHARMM, Amber, mol2 and SDF files"
  fi
}

build() {
  install_chemfiles
  in_turn cmake --build "$build_dir" --target "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(job_count)}" ||
    fail "the build failed; its messages are above"
}

has_denoiser() {
  local library=libOpenImageDenoise.so.2 folder folders
  IFS=: read -ra folders <<<"$denoiser_dir/lib:${CONDA_PREFIX:-}/lib:${LD_LIBRARY_PATH:-}"
  for folder in "${folders[@]}"; do
    if [[ -e $folder/$library ]]; then return 0; fi
  done
  [[ -n ${RAYKILN_OIDN:-} || $(/sbin/ldconfig -p 2>/dev/null) == *"$library"* ]]
}

# Installs Open Image Denoise from conda-forge, as Debian has no package of it. Where that cannot be done, raykiln
# itself says how to get it.
install_denoiser() {
  if has_denoiser; then return 0; fi
  local installer
  for installer in "${MAMBA_EXE:-micromamba}" mamba "${CONDA_EXE:-conda}"; do
    have "$installer" || continue
    say "installing Open Image Denoise into $denoiser_dir"
    in_turn "$installer" create --yes --quiet --prefix "$denoiser_dir" --override-channels --channel conda-forge \
      'openimagedenoise=2' && return 0
  done
  say "could not install Open Image Denoise; that takes micromamba, mamba or conda, and a way to reach conda-forge"
}

# Installs these Python packages into $venv, at the versions of python-versions.txt.
install_python_packages() {
  local versions=$root/tools/python-versions.txt stamp="$venv/installed $*"
  if cmp --silent "$versions" "$stamp"; then return 0; fi
  python3 -c 'import ensurepip' 2>/dev/null || install_packages python3 python3-venv
  say "installing $* into $venv"
  if ! { python3 -m venv "$venv" && "$venv/bin/pip" install --quiet --disable-pip-version-check \
    --constraint "$versions" "$@"; } >&2; then
    fail "could not install $*; they need Python 3.11 or later with its venv module"
  fi
  cp "$versions" "$stamp"
}
