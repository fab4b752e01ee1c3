#!/usr/bin/env bash
# Submits one picture as a Slurm array of PARTS jobs, and a job that joins them:
#   PARTS=8 slurm.sh IMAGE SCENE [options of render]
# Submitting it again takes up each part where it stopped. Ask for resources as in SBATCH_GRES=gpu:1.
set -euo pipefail
image=$1 parts=$1.parts count=${PARTS:-2}
shift
[[ $parts == -* ]] && parts=./$parts
# In the names that raykiln writes, {#} and {{} stand for the letters # and {.
# shellcheck disable=SC2001 # bash before 5.2 has no & for what was matched
pattern=$(sed 's/[#{]/{&}/g' <<<"$parts")
files=()
for ((part = 0; part < count; part++)); do files+=("$parts/$part.part.rkfilm"); done
mkdir -p "$parts"
logs=${parts//%/%%}

# With exec, the SIGTERM at the end of a job's time reaches raykiln, which saves its checkpoint.
render=$(printf '%q ' raykiln render "$@" --shard "auto/$count" \
  --checkpoint "$pattern/{shard}.checkpoint" -o "$pattern/{shard}.part.rkfilm")
array=$(sbatch --parsable --array="0-$((count - 1))" --output="$logs/%a.log" <<<"#!/bin/bash
exec $render")
sbatch --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes --output="$logs/merge.log" <<<"#!/bin/bash
exec raykiln merge $(printf '%q ' "${files[@]}" --output="$image")"
