#!/usr/bin/env bash
# Renders one picture in PARTS jobs of GNU parallel:  PARTS=8 parallel.sh IMAGE SCENE [options of render]
# Running it again takes up each part where it stopped. For other hosts that share this folder, set
# PARALLEL="--sshlogin a,b --workdir .".
set -euo pipefail
image=$1 parts=$1.parts count=${PARTS:-2}
shift
[[ $parts == -* ]] && parts=./$parts
# In the names that raykiln writes, {#} and {{} stand for the letters # and {.
# shellcheck disable=SC2001 # bash before 5.2 has no & for what was matched
pattern=$(sed 's/[#{]/{&}/g' <<<"$parts")
files=()
for ((part = 0; part < count; part++)); do files+=("$parts/$part.part.rkfilm"); done

# One job a host, since each uses all its cores. parallel gets whole commands, or it would replace the {} in a name.
for ((part = 0; part < count; part++)); do
  printf '%q ' raykiln render "$@" --shard "$part/$count" \
    --checkpoint "$pattern/$part.checkpoint" -o "$pattern/$part.part.rkfilm"
  echo
done | PARALLEL_SHELL=bash parallel --jobs 1 --halt soon,fail=1
raykiln merge "${files[@]}" --output="$image"
