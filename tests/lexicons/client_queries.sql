SELECT fold_text('ΟΔΟΣ'), letter_mask('Three'), mask_letters(7);
SELECT word_pattern('Three'), alphagram('Three'), blanks_needed('three', 'the');
SELECT word_score('Quiz'), word_score('café'), word_score('');
SELECT fold_for('ÉTÉ', 'english'), fold_for(NULL, 'english');
SELECT mask_letters(0), word_pattern(''''), word_pattern(''), alphagram(''), fold_for('', 'english'), wordle_clue('', ''), wordle_clue('', 'a');
