# shellcheck shell=bash
# The archives are whole to other readers, however their contents fall into chunks and batches.
# shellcheck source=tests/pack/games.sh
source games.sh

test_any_mix_on_any_number_of_threads() {
    linux_game
    seq -f %050g 600000 >game/text
    head -c 5000000 /dev/urandom >game/noise
    head -c $((4 << 20)) game/text >game/two-whole-chunks
    mkdir game/small
    (cd game/small && seq 4200 | split -l 1 -a 4 && touch empty)
    tassel pack pack.ini --format tar,zip,dir
    taskset -c "$(taskset -cp $$ | grep -oP ': \K[0-9]+')" "$tool" pack pack.ini --format tar,zip -o alone
    cmp dist/*.zip alone/*.zip
    cmp dist/*.tar.gz alone/*.tar.gz
    unzip -q dist/*.zip -d zipped
    mkdir tarred
    tar -C tarred -xf dist/*.tar.gz
    diff -r dist/*/ zipped/*
    diff -r dist/*/ tarred/*
    # gzip gives the size of the last member alone.
    same "$(gzip -lq dist/*.tar.gz | awk '{ print $2 }')" "$(zcat dist/*.tar.gz | wc -c)"
}

run_tests
