#!/bin/sh
# Runs every fuzz target of the module, each for the time given, such as 10m.
set -eu

# The listing names a package after its targets.
listing=$(go test -list '^Fuzz' ./...)
targets=""
echo "$listing" | while read -r word package _; do
	case $word in
	Fuzz*) targets="$targets $word" ;;
	ok)
		for target in $targets; do
			echo "== $target in $package"
			# Shrinking every input that finds new code would take nearly all the time.
			go test "$package" -run '^$' -fuzz "^$target\$" -fuzztime "$1" -fuzzminimizetime 1x
		done
		targets=""
		;;
	esac
done
