FROM word_sets;
FROM count_sets('pangram', min_length := 5, max_size := 20);
FROM find_sets('5,6', min_letters := 10, with_words := ['crane'], min_zipf := 5);
FROM opener_quality(['chump', 'blast'], 'english');
SELECT wordle_clue('speed', 'erase'), familiarity(5.11, 80), familiarity(3, NULL);
FROM find_sets('2,3', min_letters := 4, min_zipf := 6.5);
