# shellcheck shell=bash
# Builds raykiln's libraries for Windows from Debian's sources, into $prefix. Source it after setup.sh.
# shellcheck disable=SC2154 # setup.sh and the caller set the folders

# The system's own list of repositories is left as it is.
fetch_sources() {
  local lists=$sources/apt package
  local options=(-o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$lists" -o "Dir::State::Lists=$lists/state")
  mkdir -p "$lists/state/partial"
  cat /etc/apt/sources.list /etc/apt/sources.list.d/*.list 2>/dev/null | sed -n 's/^deb /deb-src /p' >"$lists/a.list" || true
  sed --separate "s/^Types:.*/Types: deb-src/; \$G" /etc/apt/sources.list.d/*.sources >"$lists/a.sources" 2>/dev/null || true
  apt_get "${options[@]}" update || true
  for package; do
    [[ -d $sources/$package ]] && continue
    (cd "$lists" && apt_get "${options[@]}" source --download-only "$package" &&
      dpkg-source --no-check --extract "$package"_*.dsc "$sources/$package" >&2) || fail "could not fetch the source of $package"
  done
}

# NAME FOLDER [CMAKE_OPTION...]
cross_build() {
  local folder=$prefix/builds/$1
  [[ -e $folder/install_manifest.txt ]] && return 0
  say "building $1 for Windows"
  cmake -S "$2" -B "$folder" -G Ninja --log-level=ERROR -Wno-dev "${toolchain[@]}" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_{C,CXX}_FLAGS='-O1 -DNDEBUG -w' -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:3}" >&2
  cmake --build "$folder" --target install --parallel "$(job_count)" >"$folder/log" || fail "see $folder/log"
}

# Headers that are the same on every system, and an import library for the loader that Windows drivers bring.
take_headers() {
  mkdir -p "$prefix"/{include,lib,share/cmake}
  cp -r /usr/include/{CL,CLI,stb,nlohmann,fast_float,gemmi,tao,unicode,nifti,nanovdb,blosc*.h,xxhash.h,tiny_gltf.h} "$prefix/include"
  cp -r /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"
  { echo EXPORTS && grep -oP '^cl[A-Z]\w+(?=\()' /usr/include/CL/cl.h | sort -u; } >"$prefix/lib/OpenCL.def"
  x86_64-w64-mingw32-dlltool --dllname OpenCL.dll --input-def "$prefix/lib/OpenCL.def" --output-lib "$prefix/lib/libOpenCL.a"
}

build_windows_libraries() {
  [[ -e $prefix/complete ]] && return 0
  local sources=$prefix/sources
  fetch_sources icu nifticlib tinygltf onetbb pugixml meshoptimizer libwebp imath openexr draco
  take_headers
  cross_build plain "$root/tools/src/windows" "-DSOURCES=$sources"
  cross_build tbb "$sources/onetbb" -DTBB_{TEST,STRICT,ENABLE_IPO}=OFF -DTBBMALLOC_BUILD=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
  cross_build pugixml "$sources/pugixml"
  cross_build meshoptimizer "$sources/meshoptimizer"
  cross_build webp "$sources/libwebp" -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,EXTRAS}=OFF
  cross_build imath "$sources/imath" -DPYTHON=OFF -DDOCS=OFF
  cross_build openexr "$sources/openexr" -DOPENEXR_{BUILD_TOOLS,INSTALL_EXAMPLES}=OFF -DDOCS=OFF
  cross_build draco "$sources/draco"
  touch "$prefix/complete"
}
