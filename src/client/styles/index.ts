// The page's styles as one text. Every class starts with `hd`, and every colour is one of the host's tokens.
import activity from './activity.css'
import base from './base.css'
import conversation from './conversation.css'
import dialogs from './dialogs.css'
import forms from './forms.css'
import parts from './parts.css'
import section from './section.css'

export const STYLES = [base, parts, dialogs, conversation, section, activity, forms].join('')
