FROM word_sets;
