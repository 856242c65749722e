import { JAVASCRIPT } from '../langgraph/perform';
import { testRandomPatterns } from '../langgraph/properties';

testRandomPatterns(JAVASCRIPT);
