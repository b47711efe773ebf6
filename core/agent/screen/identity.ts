export {
  SAME_SCREEN,
  type ScreenIdentity,
  screenSimilarity,
} from '../../hierarchy/describe/identity.ts';
