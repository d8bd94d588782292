// FAKES of the client services of dsh 0.2 and later, written from its source. Our bundle is loaded into the
// real rc.8 page, and gets only the members that the faked version has. Paths are below upstream's `packages/`.
import { installReact19 } from './react-19.ts'

/**
 * Each field is read at the commit of the version's release tag.
 * - `showsContextRows`: client/ui-chat/src/client/contract/chat-visibility.ts
 * - `supportsExclusiveMatch`: client/ui-conversation/src/client/conversation/assembler.ts
 * - `supportsGroupTree`: client/ui-chat/src/client/contract/group-tree.ts
 * - `clipsHeader`: client/ui-conversation/src/client/skeleton/ConversationRoot.module.css
 * - `exportsMarkdownDelegate`: the index of client/ui-primitives
 * - `hidesActionCardFences`: client/ui-action-cards/src/client/mount.ts
 * - `reactMajor`: client/web/package.json
 */
const CLIENT_020 = {
  version: '0.2.0-rc.2', // 639ed01
  showsContextRows: false,
  supportsExclusiveMatch: false,
  supportsGroupTree: false,
  clipsHeader: false,
  exportsMarkdownDelegate: false,
  hidesActionCardFences: false,
  reactMajor: 18,
}
const CLIENT_022 = {
  ...CLIENT_020,
  version: '0.2.2-rc.5', // 9c2670d
  showsContextRows: true,
  supportsExclusiveMatch: true,
  supportsGroupTree: true,
  clipsHeader: true,
  exportsMarkdownDelegate: true,
}
const CLIENT_023 = {
  ...CLIENT_022,
  version: '0.2.3-alpha.3', // 841f76d
  hidesActionCardFences: true,
  reactMajor: 19,
}
const CLIENT_041 = { ...CLIENT_023, version: '0.4.1-alpha.2' } // 361c7c02f1

export const CLIENT_VERSIONS = [CLIENT_020, CLIENT_022, CLIENT_023, CLIENT_041]

export async function installFakeClientServices(browserContext, host, clientVersion) {
  if (clientVersion.reactMajor === 19) await installReact19(browserContext)
  await browserContext.route('**/plugins/dsh-huddle/client.js*', async (route) => {
    const bundle = await (await route.fetch()).text()
    const load = `(registration) => (${loadWithFakes})(registration, ${JSON.stringify(clientVersion)})`
    const body = `(function (window) {\n${bundle}\n})({ __ModuleLoader__: { load: ${load} } })`
    await route.fulfill({ contentType: 'text/javascript', body })
  })
  // The route that `connection.fetch` serves: client/connection/src/rpc-host.ts.
  await browserContext.route('**/api/dsh-huddle/call', async (route) => {
    const json = await host.rpc('call', route.request().postDataJSON(), '/dsh-huddle').catch(() => undefined)
    await (json ? route.fulfill({ json }) : route.abort()).catch(() => {}) // The page may have closed on a long poll.
  })
}

/** Serialized and run in the browser, so it references nothing else in this file. */
function loadWithFakes({ id, factory }, clientVersion) {
  const observed = { reactVersion: '', openedSessionIds: [] }
  globalThis.fakeClientObservations = observed

  // client/ui-theme/src/styles: menus are translucent, and the user has set the font size to 17.
  document.body.style.setProperty('--dsw-specific-menu', 'rgba(252, 253, 254, 0.7)')
  document.body.style.setProperty('--dsh-content-font-size', '17px')
  document.body.style.setProperty('--dsh-content-font-size-secondary', '15px')

  let DelegateContext

  /** client/ui-primitives/src: `MarkdownText` requires `labels`, and no longer reads `codeLabels`. */
  function createPrimitives(real, { createElement, useContext }) {
    const { Button, DisclosureRow, Input, Pill, StateDot, useDismissOnOutsidePointer, writeClipboard } = real
    const useMarkdownDelegate = () => useContext(DelegateContext)
    const MarkdownDelegateProvider = ({ children, ...value }) =>
      createElement(DelegateContext.Provider, { value }, children)
    function MarkdownText({ text, labels }) {
      const { renderCode, openFile } = useMarkdownDelegate()
      const renderFence = (source, lang) => (renderCode ? renderCode({ lang, source }) : source)
      return createElement(
        'div',
        { 'data-wrap-label': labels.code.toolbarLabels?.wrapLabel, 'data-opens-files': Boolean(openFile) },
        createElement(real.MarkdownText, {
          text: text.replace(/^```(\S+)\n.*?^```/gms, renderFence),
          codeLabels: labels.code,
        }),
      )
    }
    return {
      ...{ Button, DisclosureRow, Input, MarkdownText, Pill, StateDot, useDismissOnOutsidePointer, writeClipboard },
      ...(clientVersion.exportsMarkdownDelegate && { MarkdownDelegateProvider, useMarkdownDelegate }),
    }
  }

  /** client/ui-primitives, `useModalLayer`: Tab moves a focus that is outside Settings to its first control. */
  function installFocusTrap() {
    function trapFocus(event) {
      const settings = document.querySelector('[role=dialog]')
      if (event.key !== 'Tab' || settings.contains(document.activeElement)) return
      event.preventDefault()
      settings.querySelector('button').focus()
    }
    document.addEventListener('keydown', trapFocus)
    return () => document.removeEventListener('keydown', trapFocus)
  }

  /** client/ui-chat/src/client/chat/ChatView.tsx. The fake `renderCode` returns Markdown source. */
  const chatDelegate = {
    openFile() {},
    renderCode: ({ lang, source }) => (clientVersion.hidesActionCardFences && lang === 'action-card' ? '' : source),
  }

  /** The real registry throws for the same faults as client/ui-slots. Slots that only rc.8 declares throw here. */
  function createSlots(real, { createElement, useEffect, useState }) {
    const renderAsIs = (Component) => Component
    const headerStyle = clientVersion.clipsHeader ? { overflow: 'clip', maskImage: 'linear-gradient(#000, #000)' } : {}
    const wrappers = {
      'settings.section': (Component) => (props) => {
        useEffect(installFocusTrap, [])
        return createElement(Component, props)
      },
      'sidebar.footer.action': renderAsIs,
      'conversation.session.header.actions': (Component) => (props) =>
        createElement('div', { style: headerStyle }, createElement(Component, props)),
      'conversation.input.dock': renderAsIs,
      // client/ui-chat/src/client/conversation-nodes/process-groups.ts: a node without a position joins a collapsed group.
      'conversation.chat.node': (Component) => (props) => {
        const node = createElement(DelegateContext.Provider, { value: chatDelegate }, createElement(Component, props))
        return clientVersion.supportsGroupTree && ['exchange', 'input', 'turn'].includes(props.node.groupTree)
          ? node
          : createElement('details', null, createElement('summary', null, 'Steps'), node)
      },
      // client/ui-tool/src/client/contract/slots.ts: a call is first rendered as `preparing`, without `argsRaw`.
      'tool.call.toolview': (Component) => (props) => {
        const [isPreparing, setPreparing] = useState(true)
        useEffect(() => setPreparing(false), [])
        const block = isPreparing ? { phase: 'preparing', time: props.block.time, subCalls: [] } : props.block
        return createElement(Component, { ...props, block })
      },
    }
    return {
      inject: (name, register) => real.slots.inject(name, register),
      register(options, Component) {
        if (!wrappers[options.name]) throw new Error(`Slot "${options.name}" is not declared by this fake`)
        return real.slots.register(options, wrappers[options.name](Component))
      },
    }
  }

  /** client/ui-conversation/src/client/conversation/event-registry.ts, with the host's own row for a message. */
  function createEventRegistry(real, { createElement }) {
    const name = 'conversation.chat.node'
    const claimedIds = new Set()
    function ContextRow(props) {
      if (!clientVersion.showsContextRows || claimedIds.has(props.node.id)) return null
      return createElement(
        real.slots.entries(name).findLast(({ options }) => options.key === 'context').component,
        props,
      )
    }
    real.slots.inject(name, () =>
      real.slots.register({ name, key: 'context', priority: -1, locale: 'conversation' }, ContextRow),
    )
    return {
      register(definition) {
        if ((definition.target === undefined) !== (definition.buildViewNode === undefined)) {
          throw new Error(`Definition "${definition.kind}" has only one of target and buildViewNode`)
        }
        function match(event) {
          const result = definition.match(event)
          if (result?.exclusive && clientVersion.supportsExclusiveMatch) claimedIds.add(event.data.id)
          return result
        }
        return real.conversationEvents.register({ ...definition, match })
      },
    }
  }

  function createServices(real, react) {
    // api/session-controller/src/client: `retain` throws for an id that the page has not listed, and `open` is gone.
    let isListCurrent = false
    return {
      slots: createSlots(real, react),
      locale: { register: (...args) => real.locale.register(...args), bind: (name) => real.locale.bind(name) },
      connection: { rpc: { call: () => Promise.reject(new Error('0.2 serves no RPC channel for a plugin')) } },
      // client/ui-input-trigger/src/types.ts
      inputTriggers: { registerSource: (source) => real.inputTriggers.registerSource(source) },
      uiConversation: { events: createEventRegistry(real, react) },
      sessions: {
        async refresh() {
          isListCurrent = true
        },
      },
      // client/ui-workspace/src/client/navigation.ts
      uiWorkspace: {
        openSession(sessionId) {
          if (!isListCurrent) throw new Error(`sessions.retain: unknown session ${sessionId}`)
          observed.openedSessionIds.push(sessionId)
          real.sessions.open(sessionId)
        },
      },
    }
  }

  /** As in cordis, a service is a property only of a context that injects it. */
  function createContext(real, services, injectedNames) {
    return {
      ...Object.fromEntries(injectedNames.map((name) => [name, services[name]])),
      get: (name) => services[name],
      effect: (setUp) => real.effect(setUp),
      inject: (names, callback) =>
        names.every((name) => services[name]) && callback(createContext(real, services, [...injectedNames, ...names])),
    }
  }

  globalThis.__ModuleLoader__.load({
    id,
    factory(require) {
      const react = require('react')
      observed.reactVersion = react.version
      DelegateContext = react.createContext({})
      // client/web/src/platform.ts
      const plugin = factory((specifier) => {
        if (['react', 'react/jsx-runtime', 'react-dom'].includes(specifier)) return require(specifier)
        if (specifier === '@deepseek-ai/dsh-client-ui-primitives') return createPrimitives(require(specifier), react)
        throw new Error(`Module "${specifier}" is not in the shared module table of this fake`)
      })
      return {
        inject: [...plugin.inject, 'conversationEvents', 'inputTriggers', 'sessions'],
        apply: (real) => plugin.apply(createContext(real, createServices(real, react), plugin.inject)),
      }
    },
  })
}
