# shellcheck shell=bash
# The outlines of a polygon's file are told apart as people mean them, or the file is refused.
# shellcheck source=tests/support/tool.sh
source ../support/tool.sh

# squares HEADER ROW [BETWEEN] [CORNERS]: three separate squares. In ROW, X and Y stand for a vertex, N for the number of
# its square, V for its number in the square, and I for its number in the file.
squares() {
    awk -v header="$1" -v row="$2" -v between="${3:-}" -v corners="${4:-4}" 'BEGIN {
        if (header != "") print header
        for (n = 0; n < 3; n++) {
            if (n > 0) printf "%s", between
            for (v = 0; v < corners; v++) {
                line = row
                gsub("X", 30 * (n == 1) + 10 * (v == 1 || v == 2), line)
                gsub("Y", 30 * (n == 2) + 10 * (v == 2 || v == 3), line)
                gsub("N", n + 1, line); gsub("V", v, line); gsub("I", ++count, line)
                print line
            }
        }
    }'
}

sample() {
    tassel poisson --polygon - --radius 2
}

reads() {
    [[ $(squares "$@" | sample) == "$(cat expected)" ]] || fail "other points come from: $*"
}

refuses() {
    squares "${@:2}" >in.csv
    refused 1 "$1" sample <in.csv
}

test_ways_to_tell_outlines_apart() {
    squares x,y,ring X,Y,N | sample >expected
    awk -F, 'NR > 1 && !(($1 <= 10 && ($2 <= 10 || $2 >= 30)) || ($1 >= 30 && $2 <= 10)) { exit 1 }' expected
    holds "$(wc -l <expected) > 50"
    reads '' X,Y,N
    reads '' X,Y '\n'
    reads '' 'X,Y\n' '\n'
    reads x,y X,Y ',\n'
    reads x,y X,Y 'x,y\n'
    reads '' 'X Y' '# another island\n'
    reads '' X,Y '# a lake\n'
    reads '' X,Y '' 5
    reads id,x,y N,X,Y
    reads 'Shape ID,vertex,y,x' '#N,V,Y,X'
    reads x,y,building X,Y,houseN
    reads x,y,part,ring X,Y,N,0
    reads id,x,y,z,ring I,X,Y,N,N
    reads x,y,hole X,Y,0 '\n'
}

test_a_hole_after_a_blank_row() {
    same "$(sample <<<$'0,0\n20,0\n20,20\n0,20\n\n3,3\n17,3\n17,17\n3,17')" \
        "$(sample <<<$'0,0,1\n20,0,1\n20,20,1\n0,20,1\n3,3,2\n17,3,2\n17,17,2\n3,17,2')"
}

test_one_outline_stays_one() {
    local table
    printf '0,0\n9,0\n9,9\n5,12\n0,9\n' | sample >expected
    for table in '0,0\n9,0\n\n9,9\n5,12\n0,9\n\n' '0,0\n9,0\n9,9\n# the roof\n5,12\n0,9\n0,0' \
        'id,x,y\n1,0,0\n2,9,0\n3,9,9\n4,5,12\n5,0,9\n1,0,0' 'x,y,z\n0,0,1\n9,0,1\n9,9,1\n5,12,2\n0,9,2\n0,0,2'; do
        printf '%b' "$table" | sample | cmp - expected
    done
}

test_what_is_ambiguous_is_refused() {
    refuses "<stdin>:1:1: error: cannot tell what the third column means" '' N,X,Y
    refuses "<stdin>:6:1: error: the column 'n' suggests that another outline starts here" n,x,y V,X,Y
    refuses "<stdin>:6:1: error: the column 'house' suggests" x,y,ring,house X,Y,0,N
    refuses "<stdin>:6:1: error: blank rows part the outlines" '' X,Y '\n1,1\n\n'
    refuses "<stdin>:7:1: error: an earlier outline has this row's number" x,y,hole X,Y,0 '1,1,1\n'
    refuses "<stdin>:6:1: error: a value is missing in the column 'ring'" x,y,ring X,Y,N '1,1\n'
    refused 1 "<stdin>:5:1: error: cannot tell whether another outline starts here, after one has closed" \
        sample <<<$'0,0\n9,0\n9,9\n0,0\n20,0\n29,0\n29,9'
    refused 1 "<stdin>:5:1: error: cannot tell whether another outline" sample <<<$'0,0\n9,0\n12,5\n\n9,9\n0,9\n-3,5'
}

run_tests
