# shellcheck shell=bash
# shellcheck source=tests/support/tool.sh
source ../support/tool.sh

# Reads a table written with printf's escapes, and prints its values unchanged.
read_back() {
    printf '%b' "$1" >in.csv
    tassel stick in.csv --map none "${@:2}"
}

two_rows=$'x,y\n0.5,-0.25\n0,1'

test_tables_as_people_save_them() {
    local table
    for table in \
        '0.5,-0.25\n0,1' '0.5, -0.25\r\n0, 1\r\n' '0.5;-0.25\r0;1\r' '0,5;-0,25\n0;1\n' '0,5\t-0,25\n0\t1\n' \
        '  0,5   -0,25\n 0 1 \n' '0.5|-0.25\n0|1' '"0,5","-0,25"\n"0","1"\n' '\xEF\xBB\xBFu,v\n.5,-2.5e-1\n+0,1.\n' \
        'Left stick, 2 turns\n\nU (raw);V (raw)\n0,5;-0,25\n;\n\n0;1\n;;\n' 'Session 12 of 2024\n0.5 -0.25\n0 1\n' \
        'sep=;\nacross;down\n0.5;-0.25\n0;1' 'time,v,note,u\n9,-0.25,"a, b",0.5\n10,1,,0\n' \
        '# log\n0.5,-0.25 # first\n0,1,\n' '0.5,\xE2\x88\x920.25\n0,1\n\x1A' 'u,v\n0.5,-0.25\nu,v\n0,1\n' \
        'V1,V2\n0.5,-0.25\n0,1' 'X1,X2\n0.5,-0.25\n0,1' ',,\n,a,b\n,0.5,-0.25\n,0,1\n'; do
        same "$table: $(read_back "$table")" "$table: $two_rows"
    done
}

test_a_comma_and_a_space_separate_whole_numbers_too() {
    same "$(read_back '0, 1\n0.5, -0.25\n')" $'x,y\n0,1\n0.5,-0.25'
}

test_utf16() {
    printf '\xEF\xBB\xBFCaf\xC3\xA9 \xF0\x9F\x8E\xAE\r\nu\tv\r\n0,5\t-0,25\r\n0\t1\r\n' >utf8.txt
    same "$(iconv -f UTF-8 -t UTF-16LE utf8.txt | tassel stick --map none)" "$two_rows"
    same "$(iconv -f UTF-8 -t UTF-16BE utf8.txt | tassel stick --map none)" "$two_rows"
    refused 1 "zero byte" read_back '0\x00,\x001\x00'
    refused 1 "spreadsheet" read_back 'PK\x03\x04'
}

test_empty_tables() {
    same "$(read_back '')" "x,y"
    same "$(read_back 'u;v\n\n')" "x,y"
    has "$(read_back '' 2>&1)" "warning: in.csv has no rows"
    refused 1 "in.csv:1:1: error: expected a row of 2 numbers" read_back 'hello\n'
}

test_a_malformed_row_is_shown() {
    refused 1 $'in.csv:3:5: error: \'0.2x\' is not a number\n    0.1,0.2x\n        ^' read_back 'u,v\n0,0\n0.1,0.2x\n'
    refused 1 "in.csv:2:4: error: a value is missing" read_back '0,0\n0.1\n'
    refused 1 "in.csv:2:5: error: this row has 3 values, not 2" read_back '0,0\n0,0,0\n'
    refused 1 "in.csv:2:1: error: '#N/A' is not a number" read_back '0,0\n#N/A,0\n'
    refused 1 "in.csv:2:1: error: '0x1'" read_back '0,0\n0x1,0\n'
    refused 1 "<stdin>:1:1: error: 'nan' is not a finite number" polygon_of 'nan,0'
    refused 1 "gone.csv: error: No such file" tassel stick gone.csv
    refused 1 "Is a directory" tassel stick .
}

polygon_of() {
    tassel poisson --polygon - --radius 1 <<<"$1"
}

test_a_damaged_first_row_is_not_taken_for_a_title() {
    refused 1 "in.csv:1:5: error: 'abc'" read_back '0.5,abc\n0,1\n'
    refused 1 "in.csv:1:1: error: 'abc'" read_back 'abc,0.5\n0,1\n'
    refused 1 "in.csv:1:4: error: a value is missing" read_back '0.5\n0,1\n'
    refused 1 "in.csv:2:1: error: 'abc'" read_back 'u,v\nabc,def\n0,1\n'
    refused 1 "in.csv:1:" read_back '0.5x,0.2y\n0,1\n'
}

test_what_is_ambiguous_is_refused() {
    refused 1 "decimal commas" read_back '0,5,0,25\n'
    refused 1 "add a header row that names u and v" read_back '1 0.5 0.25\n'
    refused 1 "another decimal mark" read_back '0,5;0.25\n'
    refused 1 "'32,767' is ambiguous" read_back '32,767;0\n' --int16
    refused 1 "'32.767' is ambiguous: give --decimal point, or" read_back '32.767;0\n' --int16
    same "$(read_back '32.767;0\n' --int16 --decimal comma)" $'x,y\n1,0'
    same "$(read_back '1.000;0\n0.500;0')" $'x,y\n1,0\n0.5,0'
    same "$(read_back '32,767;0\n' --int16 --decimal point)" $'x,y\n1,0'
    same "$(read_back '32.767,0;0\n-32\xC2\xA0767;0' --int16)" $'x,y\n1,0\n-1,0'
}

test_labels_that_start_with_a_hash() {
    local table
    for table in \
        'id,x,y\n#1,0.5,-0.25\n2,0,1' 'colour,x,y\n#ff0000,0.5,-0.25\n#00FF00,0,1' '#,x,y\n#1,0.5,-0.25\n#2,0,1' \
        'x,colour,y\n0.5,#abc,-0.25\n0,#123,1' 'tag x y\n#a 0.5 -0.25\n#not a row\n# 7 8 9\n#b 0 1' \
        '#0.9,0.9\n0.5,-0.25\n#0.1,0.1\n0,1,#last'; do
        same "$table: $(read_back "$table")" "$table: $two_rows"
    done
    same "$( (seq -f '#%g,0.1,0.2' 5000 && printf '0.5,-0.25\n0,1') | tassel stick --map none)" "$two_rows"
    refused 1 "add a header row" read_back '#1,0.5,-0.25\n#2,0,1'
    refused 1 "whether this row is commented out" read_back 'frame,u,v\n1,0.5,-0.25\n#2,0.3,0.3\n3,0,1'
}

test_dashes_and_brackets() {
    local table
    for table in \
        '0.5,–0.25\n0,1' '0.5,—2.5e−1\n0,1' '0.5,\x960.25\n0,1' '(0.5,-0.25)\n0,1' '[0.5, -0.25],\n[0, 1]' \
        '{0.5 -0.25}; # first\n{0 1};' '(y,x)\n(-0.25,0.5)\n(1,0)'; do
        same "$table: $(read_back "$table")" "$table: $two_rows"
    done
    same "$(read_back '–0.1,–0.2\n0,1')" $'x,y\n-0.1,-0.2\n0,1'
}

test_no_first_row_passes_for_a_title() {
    local row
    # shellcheck disable=SC2016
    for row in '(0.1),(0.2)' '[[0.1,0.2],' '<0.1,0.2>' '$1,$2' '≈0.1,≈0.2' 'x=0.1,y=0.2' 'x: 1, y: 2' 'vec2(1,2)' \
        'start,0.1,0.2' 'N/A,N/A' '#N/A,#N/A' "'0.1','0.2'" '“0.1 0.2”'; do
        refused 1 "in.csv:1:" read_back "$row\n0.3,0.4\n"
    done
}

test_axes_in_another_order() {
    local header
    for header in '# y,x' '#y, x' 'LeftY,LeftX' 'lefty,leftx' 'pos.y [m],pos.x [m]' 'Y axis,X axis' 'y1,x1' 'lat,lon' \
        'Vertical,Horizontal' 'v,u'; do
        same "$header: $(read_back "$header\n-0.25,0.5\n1,0")" "$header: $two_rows"
    done
    same "$(read_back '# t y x\n7 -0.25 0.5\n8 1 0')" "$two_rows"
    same "$(read_back 'time,LY,LX\n7,-0.25,0.5\n8,1,0')" "$two_rows"
    same "$(read_back '# y points up, and x to the right\naxis0,axis1\n0.5,-0.25\n0,1')" "$two_rows"
    for header in 'y x' '# columns: y, then x' 'z,x' 'StickY,Other'; do
        refused 1 "in.csv:1:1: error: this line suggests that the axes are in the other order" read_back "$header\n0,1"
    done
    refused 1 "in.csv:3:1: error: this line puts the axes" read_back '# x y\n0 1\n# y x\n1 0'
    refused 1 "cannot tell" read_back 'LeftX,LeftY,RightX,RightY\n0,1,0,1'
}

run_tests
